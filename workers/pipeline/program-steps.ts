import { mkdtemp } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { unlessOutOfBudget } from '../budget/budget.ts';
import type { Program } from '../programs/built.ts';
import { conductOf, experiment } from '../stages/experiment/conduct.ts';
import { hostUntil } from '../stages/observe/program-job.ts';
import { observeProgram } from '../stages/observe/runs.ts';
import type { Patience } from '../stages/observe/watch.ts';
import { profile } from '../stages/profile/profile.ts';
import { allFinished } from '../system/all-finished.ts';
import type { Examination, ExaminedProgram, RecognisedKernel } from './examination.ts';

/** Watches a program run. It has no runs if the budget had no time for it. */
export async function watch(program: Program, patience: Patience, examination: Examination): Promise<ExaminedProgram> {
  const { built, host, lane, budget, commands, scratch, timed } = examination;
  const observe = async () =>
    observeProgram(hostUntil(budget.ends, host), program, built, commands.get(program.path) ?? [], {
      notes: await mkdtemp(join(scratch, 'program-')),
      patience,
      silenceSeconds: lane.pace.silenceSeconds,
      budgetEnds: budget.watchingEnds,
    });
  const runs = budget.watchingEnds.aborted ? null : await unlessOutOfBudget(() => timed('observe', observe));
  return {
    program,
    runs: runs ?? [],
    kernels: [],
    unaccounted: [],
    copy: null,
    tried: new Set(),
  };
}

/** For the experiments on one run. Other programs are usually being worked on beside it. */
const coresForEach = Math.ceil(availableParallelism() / 2);

/** Finds out what the host code does for each of these kernels. */
export async function experimentOn(kernels: RecognisedKernel[], examination: Examination): Promise<void> {
  const { host, budget, timed } = examination;
  const runs = [...new Set(kernels.map(({ run }) => run))];
  await allFinished(
    runs.map(async (run) => {
      const own = kernels.filter((kernel) => kernel.run === run);
      const sequences = own.map(({ binding }) => binding.sequence);
      const found = await timed('experiment', () =>
        experiment(run, sequences, hostUntil(budget.ends, host), coresForEach),
      );
      for (const kernel of own) kernel.conduct = conductOf(kernel.binding.sequence, run, found);
    }),
  );
}

/** Measures the kernels in one start of the profiler. Its own limits bound it, and not the budget. */
export async function measure(kernels: RecognisedKernel[], examination: Examination): Promise<void> {
  const { host, lane, budget, seed, timed } = examination;
  const work = () => timed('profile', () => profile(kernels, host.executor, lane.device, seed));
  const measurements = await (lane.pace.hasProfilerQueue ? budget.uncounted(work) : work());
  for (const [i, kernel] of kernels.entries()) kernel.measured = measurements[i] ?? null;
}
