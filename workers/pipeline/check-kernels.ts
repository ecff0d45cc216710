import { join } from 'node:path';
import { uniqBy } from 'es-toolkit/array';
import { nowhere } from '../../core/evidence/evidence.ts';
import { unlessOutOfBudget } from '../budget/budget.ts';
import { type Executor, executorUntil } from '../lanes/lane.ts';
import { formulaReader } from '../source/launches/launch-sources.ts';
import { judgeOwnRun } from '../stages/host-code/own-run.ts';
import { keptDataOf } from '../stages/observe/observe.ts';
import type { Observed } from '../stages/observe/runs.ts';
import { placeOfCall } from '../stages/observe/trace.ts';
import type { Binding } from '../stages/recognise/binding.ts';
import { recognise } from '../stages/recognise/recognise.ts';
import { ruledOutByCode } from '../stages/recognise/rule-out.ts';
import type { Sequence } from '../stages/recognise/sequence.ts';
import { checker } from '../stages/validate/checks.ts';
import { choosePlans } from '../stages/validate/choose-plans.ts';
import { validate } from '../stages/validate/validate.ts';
import { allFinished } from '../system/all-finished.ts';
import type { Examination, ExaminedProgram, RecognisedKernel } from './examination.ts';
import { leftForReview } from './unlaunched.ts';

/** Work that needs only to know what the kernels are for, and so can run beside their validation. */
export type SideWork = (recognised: RecognisedKernel[]) => Promise<unknown>;

function budgeted({ host, budget }: Examination): Executor {
  const executor = executorUntil(budget.checkingEnds, host.executor);
  return {
    ...executor,
    replay: (trials) => budget.onGpu(() => executor.replay(trials)),
    inspect: (inspections) => budget.onGpu(() => executor.inspect(inspections)),
  };
}

async function recogniseAndValidate(programs: ExaminedProgram[], examination: Examination, sideWork?: SideWork) {
  const { host, seed, hints, timed } = examination;
  const executor = budgeted(examination);
  const runs = programs.flatMap((program) => program.runs);
  const runOf = ({ first }: Sequence): Observed | undefined =>
    runs.find(({ launches }) => launches.some(({ call }) => call === first.call));
  const programOf = (run: Observed | undefined) => programs.find((program) => run && program.runs.includes(run));
  const launchPlace = ({ sequence }: Binding) => {
    const run = runOf(sequence);
    return run ? placeOfCall(run.observation.trace, sequence.first.call) : nowhere;
  };
  const sourcesOf = ({ sequence }: Binding) => runOf(sequence)?.observation.program.sources ?? [];

  const launched = runs.map(({ observation, launches }) => ({ ...observation, launches }));
  const { bindings, unrecognised } = await timed('recognise', () => recognise(launched, hints, executor, seed));
  const choices = await timed('validate', () => choosePlans(bindings, checker(executor, seed)));
  const recognised = choices.flatMap(({ binding, plan }): RecognisedKernel[] => {
    const run = runOf(binding.sequence);
    return run ? [{ run, binding, plan, measured: null, hostBehaviour: null }] : [];
  });
  const readFormula = await formulaReader(join(host.folder, 'tree'));
  const { kernelSeconds } = host.allowance;
  const [verdicts] = await allFinished([
    timed('validate', () => validate(choices, { executor, seed, kernelSeconds, launchPlace, sourcesOf, readFormula })),
    sideWork?.(recognised),
  ]);

  for (const run of new Set(recognised.map((kernel) => kernel.run))) {
    const keptData = await keptDataOf(run.observation);
    for (const kernel of recognised.filter((one) => one.run === run)) {
      const verdict = verdicts.get(kernel.binding);
      if (verdict)
        programOf(run)?.kernels.push({ ...kernel, verdict, ownRun: judgeOwnRun(kernel.binding, run, keptData) });
    }
  }
  for (const { sequence, ...account } of unrecognised) {
    programOf(runOf(sequence))?.unaccounted.push({ kernel: sequence.first.kernel.name, ...account });
  }
  return programs;
}

/** Works out what the programs' launched kernels are for and whether they are right, sharing each process on the GPU. */
export async function checkKernels(
  programs: ExaminedProgram[],
  examination: Examination,
  sideWork?: SideWork,
): Promise<void> {
  if (await unlessOutOfBudget(() => recogniseAndValidate(programs, examination, sideWork))) return;
  for (const { runs, unaccounted } of programs) {
    const launched = runs.flatMap(({ launches }) => launches.map(({ kernel }) => kernel));
    const own = uniqBy(launched, ({ symbol }) => symbol).filter(({ fromLibrary }) => !fromLibrary);
    unaccounted.push(
      ...own.map((kernel) => leftForReview({ name: kernel.name, ...kernel.place }, ruledOutByCode(kernel))),
    );
  }
}
