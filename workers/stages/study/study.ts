import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import pLimit from 'p-limit';
import type { Evidence, Solution } from '../../../core/evidence/evidence.ts';
import { type KernelStudy, profileFile, type Study } from '../../../core/evidence/study.ts';
import { fact } from '../../../core/messages/findings/fact.ts';
import { demandOf } from '../../../core/occupancy/occupancy-curves.ts';
import { defaultRubric } from '../../../core/rubric/rubric.ts';
import { gatherWork } from '../../../core/scoring/code/task-work.ts';
import { tasks } from '../../../core/tasks/tasks.ts';
import type { Bench, Executor, Lane } from '../../lanes/lane.ts';
import type { Built, Program } from '../../programs/built.ts';
import { readHints } from '../../source/commands/hints.ts';
import { runCommands } from '../../source/commands/run-commands.ts';
import { allFinished } from '../../system/all-finished.ts';
import { listFiles } from '../../system/list-files.ts';
import { withScratch } from '../../system/scratch.ts';
import type { Host } from '../observe/program-job.ts';
import { observeProgram } from '../observe/runs.ts';
import { recognise } from '../recognise/recognise.ts';
import { prepare } from '../recognise/trial.ts';
import { checker } from '../validate/checks.ts';
import { choosePlans } from '../validate/choose-plans.ts';
import { describeSizes } from '../validate/size-plans.ts';
import { tryLaunchBounds } from './launch-bounds.ts';
import { bytesMoved, planSweep, type Swept } from './sweep.ts';
import { measureRoofline, tunedTrial } from './tuned.ts';

async function timeKernel(swept: Swept, executor: Executor, bench: Bench, seed: string): Promise<KernelStudy['timed']> {
  const { reading } = swept;
  const { sizes, points } = await planSweep(swept, executor, seed);
  const ours = tunedTrial(bench, reading, sizes);
  const trials = [...points.map(({ trial }) => trial), ours].filter((trial) => trial !== null);
  const times = await bench.time(trials);
  const timeOf = (trial: typeof ours) => (trial && times[trials.indexOf(trial)]) ?? null;
  const sweep = points.map(({ trial, ...point }) => ({ ...point, time: timeOf(trial) }));
  const own = sweep.find((point) => point.own)?.time;
  if (!own) return null;
  return {
    ...{ size: describeSizes(sizes), sweep, own, tuned: timeOf(ours) },
    flops: reading.at(sizes).work * reading.task.operationsPerTerm,
    bytes: bytesMoved(reading, sizes),
    precision: reading.output.type === 'f64' ? 'double' : 'single',
  };
}

/** The graded kernels' bindings, found again as `examine` found them: they hold functions, and so are not stored. */
async function bindAgain(built: Built, host: Host, graded: Solution[], seed: string): Promise<(Swept | undefined)[]> {
  const tree = join(host.folder, 'tree');
  const holders = built.programs.filter(({ sources }) => graded.some(({ file }) => file && sources.includes(file)));
  const commands = await runCommands(tree, holders);
  const limit = pLimit(availableParallelism());
  const observe = (program: Program, notes: string) =>
    observeProgram(host, program, built, commands.get(program.path) ?? [], {
      notes,
      patience: 'all-kernels',
      silenceSeconds: 10,
    });
  const runs = await withScratch((scratch) =>
    allFinished(holders.map((program, i) => limit(observe, program, join(scratch, String(i))))),
  );
  const { hints } = await readHints(tree, await listFiles(tree));
  const launched = runs.flat().map(({ observation, launches }) => ({ ...observation, launches }));
  const { bindings } = await recognise(launched, hints, host.executor, seed);
  const plans = await choosePlans(bindings, checker(host.executor, seed));
  return graded.map(({ task, kernel, file, line }) => {
    const i = bindings.findIndex(({ sequence: { first }, ...binding }) => {
      const { name, place } = first.kernel;
      return binding.task.id === task && name === kernel && place.file === file && place.line === line;
    });
    const { sequence, reading } = bindings[i] ?? {};
    return sequence && reading ? { sequence, reading, plan: plans[i]?.plan ?? null } : undefined;
  });
}

/** The measurements that a student learns from. The full profile goes into the folder `into`. */
export async function study(
  built: Built,
  host: Host,
  lane: Lane,
  seed: string,
  evidence: Evidence,
  into: string,
): Promise<Study> {
  const { executor } = host;
  const { name, architecture, multiprocessors } = lane.device;
  const graded = tasks.flatMap(({ id }) => gatherWork(id, evidence, defaultRubric).graded ?? []);
  const bound = await bindAgain(built, host, graded, seed);
  const bench = await executor.openBench?.();

  const kernels: KernelStudy[] = [];
  for (const [i, solution] of graded.entries()) {
    const { task, kernel, status, measurements } = solution;
    const swept = bound[i];
    const demand = measurements && demandOf(measurements.own, architecture);
    const launchBounds = swept && demand ? await tryLaunchBounds(swept.sequence.first.kernel, demand, host) : null;
    const timed = bench && swept && status === 'correct' ? await timeKernel(swept, executor, bench, seed) : null;
    const reason = status !== 'correct' ? 'not-correct' : bench ? 'failed' : 'no-gpu';
    kernels.push({ task, kernel, launchBounds, timed, notTimed: timed ? null : fact(`not-timed/${reason}`, solution) });
  }
  const ownLaunches = bound.flatMap((swept, i) =>
    swept && graded[i]?.measurements ? [prepare(swept.sequence, { firstStepOnly: true }, seed).trial] : [],
  );
  return {
    version: 1,
    device: { name, architecture },
    roofline: bench ? await measureRoofline(bench, multiprocessors) : null,
    kernels,
    hasProfile: bench && ownLaunches.length > 0 ? await bench.record(ownLaunches, join(into, profileFile)) : false,
  };
}
