import { join } from 'node:path';
import { partition, uniqBy } from 'es-toolkit/array';
import { fact } from '../../core/messages/findings/fact.ts';
import { unlessOutOfBudget } from '../budget/budget.ts';
import { type Executor, executorUntil } from '../lanes/lane.ts';
import { formulaReader } from '../source/launches/launch-sources.ts';
import { judgeOwnRun } from '../stages/host-code/own-run.ts';
import type { Observation } from '../stages/observe/observe.ts';
import { keptDataOf } from '../stages/observe/observe.ts';
import type { Observed } from '../stages/observe/runs.ts';
import { placeOfCall } from '../stages/observe/trace.ts';
import type { Binding } from '../stages/recognise/binding.ts';
import { recognise } from '../stages/recognise/recognise.ts';
import { ruledOutByCode } from '../stages/recognise/rule-out.ts';
import type { Sequence } from '../stages/recognise/sequence.ts';
import { checker } from '../stages/validate/checks.ts';
import { choosePlans } from '../stages/validate/choose-plans.ts';
import type { Validation } from '../stages/validate/validate.ts';
import { validate } from '../stages/validate/validate.ts';
import type { Verdict } from '../stages/validate/verdict.ts';
import { allFinished } from '../system/all-finished.ts';
import type { Examination, ExaminedProgram, RecognisedKernel } from './examination.ts';
import { leftToAPerson } from './solution.ts';
import { isAboutOtherWork } from './suspicions.ts';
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

/** The run that a launch sequence was recorded in, and that run's program. */
function originOf({ first }: Sequence, programs: ExaminedProgram[]): { program: ExaminedProgram; run: Observed } {
  for (const program of programs) {
    const run = program.runs.find(({ launches }) => launches.some(({ call }) => call === first.call));
    if (run) return { program, run };
  }
  throw new Error(`No run holds the launch of ${first.kernel.name}.`);
}

async function validationFor(
  programs: ExaminedProgram[],
  executor: Executor,
  { host, seed }: Examination,
): Promise<Validation> {
  const observationOf = ({ sequence }: Binding): Observation => originOf(sequence, programs).run.observation;
  return {
    executor,
    seed,
    kernelSeconds: host.allowance.kernelSeconds,
    launchPlace: (binding) => placeOfCall(observationOf(binding).trace, binding.sequence.first.call),
    sourcesOf: (binding) => observationOf(binding).program.sources,
    readFormula: await formulaReader(join(host.folder, 'tree')),
  };
}

/** Gives each kernel its verdict and a check of the program's own run, and adds it to its program. */
async function addToPrograms(
  recognised: RecognisedKernel[],
  verdicts: Map<Binding, Verdict>,
  programs: ExaminedProgram[],
): Promise<void> {
  for (const run of new Set(recognised.map((kernel) => kernel.run))) {
    const keptData = await keptDataOf(run.observation);
    for (const kernel of recognised.filter((one) => one.run === run)) {
      const verdict = verdicts.get(kernel.binding);
      if (!verdict) continue;
      const ownRun = await judgeOwnRun(kernel.binding, run, keptData);
      originOf(kernel.binding.sequence, programs).program.kernels.push({ ...kernel, verdict, ownRun });
    }
  }
}

/**
 * Whether the kernel can be no solution, whatever checks and experiments would show. One that never ends is kept, as
 * the proof of its program's timeout.
 */
const needsNoChecks = (binding: Binding): boolean => isAboutOtherWork(binding) && binding.probe.status !== 'timeout';

async function recogniseAndValidate(programs: ExaminedProgram[], examination: Examination, sideWork?: SideWork) {
  const { tasks, seed, hints, timed } = examination;
  const executor = budgeted(examination);
  const launched = programs
    .flatMap(({ runs }) => runs)
    .map(({ observation, launches }) => ({ ...observation, launches }));
  const { bindings, unrecognised } = await timed('recognise', () =>
    recognise(launched, { tasks, hints, executor, seed }),
  );
  const [otherWork, attempts] = partition(bindings, needsNoChecks);
  const choices = await timed('validate', () => choosePlans(attempts, checker(executor, seed)));
  const recognised = choices.map(({ binding, plan }): RecognisedKernel => {
    const { run } = originOf(binding.sequence, programs);
    return { run, binding, plan, measured: null, hostBehaviour: null };
  });

  const validation = await validationFor(programs, executor, examination);
  const [verdicts] = await allFinished([
    timed('validate', () => validate(choices, validation)),
    sideWork?.(recognised),
  ]);

  await addToPrograms(recognised, verdicts, programs);
  for (const binding of otherWork) {
    const { name, place } = binding.sequence.first.kernel;
    const why = fact('unrecognised/no-match', place, { kernel: name });
    originOf(binding.sequence, programs).program.unaccounted.push(leftToAPerson(binding, why));
  }
  for (const { sequence, ...account } of unrecognised) {
    originOf(sequence, programs).program.unaccounted.push({ kernel: sequence.first.kernel.name, ...account });
  }
  return programs;
}

/**
 * Works out what the programs' launched kernels are for and whether they are right, in shared batches. If the budget
 * runs out first, all their kernels are left for review.
 */
export async function checkKernels(
  programs: ExaminedProgram[],
  examination: Examination,
  sideWork?: SideWork,
): Promise<void> {
  if (await unlessOutOfBudget(() => recogniseAndValidate(programs, examination, sideWork))) return;
  const { tasks } = examination;
  for (const { runs, unaccounted } of programs) {
    const launched = runs.flatMap(({ launches }) => launches.map(({ kernel }) => kernel));
    const own = uniqBy(launched, ({ symbol }) => symbol).filter(({ fromLibrary }) => !fromLibrary);
    unaccounted.push(
      ...own.map((kernel) =>
        leftForReview({ name: kernel.name, ...kernel.place }, ruledOutByCode(kernel, tasks), tasks),
      ),
    );
  }
}
