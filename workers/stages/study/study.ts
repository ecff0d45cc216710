import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import pLimit from 'p-limit';
import type { Evidence, Fact, Solution } from '../../../core/evidence/evidence.ts';
import { type KernelStudy, profileFile, type Study } from '../../../core/evidence/study.ts';
import { fact } from '../../../core/messages/findings/fact.ts';
import { demandOf } from '../../../core/occupancy/occupancy-curves.ts';
import type { Rubric } from '../../../core/rubric/rubric.ts';
import { gatherWork } from '../../../core/scoring/code/task-work.ts';
import type { Task } from '../../../core/tasks/reference/task.ts';
import type { Benchmarker, Executor, Lane } from '../../lanes/lane.ts';
import { timeEach } from '../../lanes/run-each.ts';
import type { Built, Program } from '../../programs/built.ts';
import { readHints } from '../../source/commands/hints.ts';
import { runCommands } from '../../source/commands/run-commands.ts';
import { allFinished } from '../../system/all-finished.ts';
import { listFiles } from '../../system/list-files.ts';
import { withScratch } from '../../system/scratch.ts';
import type { Host } from '../observe/program-job.ts';
import { observeProgram } from '../observe/runs.ts';
import type { Binding } from '../recognise/binding.ts';
import { recognise } from '../recognise/recognise.ts';
import { prepare } from '../recognise/trial.ts';
import { checker } from '../validate/checks.ts';
import { choosePlans } from '../validate/choose-plans.ts';
import { describeSizes } from '../validate/size-plans.ts';
import { tryLaunchBounds } from './launch-bounds.ts';
import { bytesMoved, planSweep, type Swept } from './sweep.ts';
import { measureRoofline, tunedTrial } from './tuned.ts';

async function timeKernel(
  swept: Swept,
  executor: Executor,
  benchmarker: Benchmarker,
  seed: string,
): Promise<KernelStudy['timed']> {
  const { reading } = swept;
  const { sizes, points } = await planSweep(swept, executor, seed);
  const tuned = { trial: tunedTrial(benchmarker, reading, sizes) };
  const runnable = [...points, tuned].flatMap((subject) => (subject.trial ? [{ subject, trial: subject.trial }] : []));
  const timed = await timeEach(runnable, benchmarker);
  const times = new Map(timed.map(({ subject, time }) => [subject, time]));
  const sweep = points.map((point) => ({ block: point.block, own: point.own, time: times.get(point) ?? null }));
  const own = sweep.find((point) => point.own)?.time;
  if (!own) return null;
  return {
    size: describeSizes(sizes),
    sweep,
    own,
    tuned: times.get(tuned) ?? null,
    flops: reading.at(sizes).work * reading.task.operationsPerTerm,
    bytes: bytesMoved(reading, sizes),
    precision: reading.output.type === 'f64' ? 'double' : 'single',
  };
}

interface StudyRequest {
  tasks: Task[];
  rubric: Rubric;
  seed: string;
  evidence: Evidence;
  /** The folder for the full profile. */
  into: string;
}

interface GradedKernel {
  solution: Solution;
  /** Null if the kernel was not recognised this time. */
  swept: Swept | null;
}

function isBindingOf({ task, sequence }: Binding, solution: Solution): boolean {
  const { name, place } = sequence.first.kernel;
  return (
    task.id === solution.task &&
    name === solution.kernel &&
    place.file === solution.file &&
    place.line === solution.line
  );
}

/**
 * Observes and recognises the graded kernels again. Bindings hold functions, so the examination could not store them.
 */
export async function bindAgain(
  built: Built,
  host: Host,
  graded: Solution[],
  { tasks, seed }: Pick<StudyRequest, 'tasks' | 'seed'>,
): Promise<GradedKernel[]> {
  const tree = join(host.folder, 'tree');
  const holders = built.programs.filter(({ sources }) => graded.some(({ file }) => file && sources.includes(file)));
  const commands = await runCommands(tree, holders);
  const limit = pLimit(availableParallelism());
  const observe = (program: Program, notes: string) =>
    observeProgram(host, program, built, commands.get(program.path) ?? [], {
      notes,
      watchMode: 'all-kernels',
      silenceSeconds: 10,
    });
  const runs = await withScratch((scratch) =>
    allFinished(holders.map((program, i) => limit(observe, program, join(scratch, String(i))))),
  );
  const { hints } = await readHints(tree, await listFiles(tree));
  const launched = runs.flat().map(({ observation, launches }) => ({ ...observation, launches }));
  const { bindings } = await recognise(launched, { hints, tasks, executor: host.executor, seed });
  const choices = await choosePlans(bindings, checker(host.executor, seed));
  return graded.map((solution) => {
    const choice = choices.find(({ binding }) => isBindingOf(binding, solution));
    if (!choice?.binding.reading) return { solution, swept: null };
    const { sequence, reading } = choice.binding;
    return { solution, swept: { sequence, reading, plan: choice.plan } };
  });
}

function whyNotTimed(solution: Solution, hasGpu: boolean): Fact {
  if (solution.status !== 'correct') return fact('not-timed/not-correct', solution);
  return fact(hasGpu ? 'not-timed/failed' : 'not-timed/no-gpu', solution);
}

/** The measurements that a student learns from. */
export async function study(built: Built, host: Host, lane: Lane, request: StudyRequest): Promise<Study> {
  const { tasks, rubric, seed, evidence, into } = request;
  const { executor } = host;
  const { name, architecture, multiprocessors } = lane.device;
  const graded = tasks.flatMap(({ id }) => gatherWork(id, evidence, rubric).graded ?? []);
  const bound = await bindAgain(built, host, graded, request);
  const benchmarker = await executor.openBenchmarker?.();

  const kernels: KernelStudy[] = [];
  for (const { solution, swept } of bound) {
    const { task, kernel, status, measurements } = solution;
    const demand = measurements && demandOf(measurements.own, architecture);
    const launchBounds = swept && demand ? await tryLaunchBounds(swept.sequence.first.kernel, demand, host) : null;
    const timed =
      benchmarker && swept && status === 'correct' ? await timeKernel(swept, executor, benchmarker, seed) : null;
    const notTimed = timed ? null : whyNotTimed(solution, benchmarker !== undefined);
    kernels.push({ task, kernel, launchBounds, timed, notTimed });
  }
  const ownLaunches = bound.flatMap(({ solution, swept }) =>
    swept && solution.measurements ? [prepare(swept.sequence, { firstStepOnly: true }, seed).trial] : [],
  );
  return {
    version: 1,
    device: { name, architecture },
    roofline: benchmarker ? await measureRoofline(benchmarker, multiprocessors) : null,
    kernels,
    hasProfile:
      benchmarker && ownLaunches.length > 0 ? await benchmarker.record(ownLaunches, join(into, profileFile)) : false,
  };
}

// The speed criterion needs the same bindings.
