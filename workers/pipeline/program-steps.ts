import { mkdtemp } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { tasksNeedingTotals } from '../../core/rubric/rubric-schema.ts';
import { unlessOutOfBudget } from '../budget/budget.ts';
import type { Executor } from '../lanes/lane.ts';
import type { Program } from '../programs/built.ts';
import { experiment } from '../stages/experiment/experiment.ts';
import { hostBehaviourOf } from '../stages/experiment/host-behaviour.ts';
import { type Host, hostUntil } from '../stages/observe/program-job.ts';
import { observeProgram } from '../stages/observe/runs.ts';
import type { WatchMode } from '../stages/observe/watch.ts';
import { profile } from '../stages/profile/profile.ts';
import { allFinished } from '../system/all-finished.ts';
import type { Examination, ExaminedProgram, RecognisedKernel } from './examination.ts';

/** The host for a submission's programs. They end with its budget, whose clock stops while one waits to start. */
function budgetedHost({ host, budget }: Examination): Host {
  const runProgram: Executor['runProgram'] = (program, job, needs) =>
    host.executor.runProgram(program, job, { ...needs, whileQueued: budget.uncounted });
  return hostUntil(budget.ends, { ...host, executor: { ...host.executor, runProgram } });
}

/** Watches a program run. The result has no runs if the budget had no time for the program. */
export async function watch(
  program: Program,
  watchMode: WatchMode,
  examination: Examination,
): Promise<ExaminedProgram> {
  const { built, lane, budget, commands, scratch, timed } = examination;
  const observe = async () =>
    observeProgram(budgetedHost(examination), program, built, commands.get(program.path) ?? [], {
      notes: await mkdtemp(join(scratch, 'program-')),
      watchMode,
      silenceSeconds: lane.pace.silenceSeconds,
      budgetEnds: budget.watchingEnds,
      isForTiming: examination.isForTiming,
    });
  // Building a PyTorch extension would use up the whole budget. It has a time limit of its own.
  const watched = () => timed('observe', program.python?.buildsExtension ? () => budget.uncounted(observe) : observe);
  const runs = budget.watchingEnds.aborted ? null : await unlessOutOfBudget(watched);
  return {
    program,
    runs: runs ?? [],
    kernels: [],
    unaccounted: [],
    copy: null,
    tried: new Set(),
  };
}

/** The experiments on one run get half the cores, since other programs are usually being worked on beside them. */
const coresForEach = Math.ceil(availableParallelism() / 2);

/** Finds out what the host code does for each of these kernels. */
export async function experimentOn(kernels: RecognisedKernel[], examination: Examination): Promise<void> {
  const { timed } = examination;
  const runs = [...new Set(kernels.map(({ run }) => run))];
  await allFinished(
    runs.map(async (run) => {
      const own = kernels.filter((kernel) => kernel.run === run);
      const sequences = own.map(({ binding }) => binding.sequence);
      const found = await timed('experiment', () =>
        experiment(run, sequences, budgetedHost(examination), coresForEach),
      );
      for (const kernel of own) kernel.hostBehaviour = hostBehaviourOf(kernel.binding.sequence, run, found);
    }),
  );
}

/**
 * Measures the kernels in one start of the profiler. The profiler has its own time limits, and the budget does not stop
 * it.
 */
export async function measure(kernels: RecognisedKernel[], examination: Examination): Promise<void> {
  const { host, lane, budget, seed, timed } = examination;
  const withTotals = tasksNeedingTotals(examination.rubric);
  const work = () => timed('profile', () => profile(kernels, host.executor, lane.device, seed, withTotals));
  const measurements = await (lane.pace.hasProfilerQueue ? budget.uncounted(work) : work());
  for (const { kernel, measured } of measurements) kernel.measured = measured;
}
