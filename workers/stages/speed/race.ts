import { isEqual, maxBy, minBy } from 'es-toolkit';
import type { Fact, Race, Solution, TaskId } from '../../../core/evidence/evidence.ts';
import { nowhere } from '../../../core/evidence/evidence.ts';
import type { Timing } from '../../../core/evidence/study.ts';
import { fact } from '../../../core/messages/findings/fact.ts';
import { type Reading, sizeOf } from '../../../core/tasks/reference/task.ts';
import type { Benchmarker, Executor, Trial } from '../../lanes/lane.ts';
import { timeEach } from '../../lanes/run-each.ts';
import type { Grown } from '../profile/growth.ts';
import { type Swept, trialIfRight } from '../study/sweep.ts';
import { describeSizes, resize } from '../validate/size-plans.ts';
import { gridsFor } from './grids.ts';

/** The correct solutions of one build. The student's and the instructor's never share an executor, or a sandbox. */
export interface Side {
  kernels: { solution: Solution; swept: Swept | null }[];
  executor: Executor;
  benchmarker: Pick<Benchmarker, 'time'>;
}

/** A solution that has been shown to be right on the problem that is timed. */
interface Entry {
  solution: Solution;
  reading: Reading;
  trial: Trial;
}

const workOf = ({ at, sizes }: Reading): number => at(sizes).work;

/** Another element type or filter width would be another amount of work. */
function isSameProblem(reading: Reading, target: Reading): boolean {
  const widthsOf = ({ data }: Reading) => new Set(data.map(({ type }) => type.replace('u', 'i')));
  const hasSameSides = isEqual(Object.keys(reading.sizes).sort(), Object.keys(target.sizes).sort());
  if (!hasSameSides || reading.leftToHost || !isEqual(widthsOf(reading), widthsOf(target))) return false;
  return reading.at(target.sizes).work === workOf(target);
}

/** The ways to launch a kernel at the target's sizes. Null stands for its own launch. */
function launchesAt({ sequence, reading, plan }: Swept, target: Reading): (Grown | null)[] {
  if (!isSameProblem(reading, target)) return [];
  if (isEqual(reading.sizes, target.sizes)) return [null];
  // The later launches of a sequence depend on the size in ways that one run does not show.
  if (!plan || sequence.steps.length > 1) return [];
  const resizing = resize(sequence, reading, plan, (name) => sizeOf(target.sizes, name));
  if (!isEqual(resizing.sizes, target.sizes)) return [];
  return gridsFor(sequence.first.call, reading.sizes, target.sizes).map((grid) => ({ resizing, grid }));
}

async function entriesOf({ kernels, executor }: Side, task: TaskId, target: Reading, seed: string): Promise<Entry[]> {
  const entries: Entry[] = [];
  for (const { solution, swept } of kernels) {
    if (solution.task !== task || !swept) continue;
    for (const size of launchesAt(swept, target)) {
      const trial = await trialIfRight(swept, size, executor, seed);
      if (trial) entries.push({ solution, reading: swept.reading, trial });
    }
  }
  return entries;
}

/** Secret data differs from kernel to kernel, so each input takes the seed of the model's input in the same role. */
function onDataOf(model: Entry, entry: Entry): Entry {
  const buffers = entry.trial.buffers.map((buffer, index) => {
    const role = entry.reading.data.findIndex((operand) => operand.buffer === index);
    const theirs = model.trial.buffers[model.reading.data[role]?.buffer ?? -1]?.pattern;
    if (!theirs || !('seed' in theirs) || !('seed' in buffer.pattern)) return buffer;
    return { ...buffer, pattern: { ...buffer.pattern, seed: theirs.seed } };
  });
  return { ...entry, trial: { ...entry.trial, buffers } };
}

async function timesOf(entries: Entry[], model: Entry, { benchmarker }: Side): Promise<(Entry & { time: Timing })[]> {
  const timed = await timeEach(
    entries.map((entry) => onDataOf(model, entry)),
    benchmarker,
  );
  return timed.flatMap(({ time, ...entry }) => (time ? [{ ...entry, time }] : []));
}

/** Times both sides' fastest solutions to a task, on the largest problem that the instructor's program runs. */
export async function race(task: TaskId, student: Side, instructor: Side, seed: string): Promise<Race | Fact> {
  const noModel = fact('not-measured/speed-solution', nowhere);
  const readings = instructor.kernels.flatMap(
    ({ solution, swept }) => (solution.task === task && swept?.reading) || [],
  );
  const target = maxBy(readings, workOf);
  const theirs = target ? await entriesOf(instructor, task, target, seed) : [];
  const [model] = theirs;
  if (!target || !model) return noModel;

  const size = describeSizes(target.sizes);
  const entries = await entriesOf(student, task, target, seed);
  const own = entries.length > 0 ? await timesOf(entries, model, student) : [];
  const fastest = minBy(own, ({ time }) => time.median);
  if (!fastest) return fact('not-measured/speed-size', nowhere, { size });
  const toBeat = minBy(await timesOf(theirs, model, instructor), ({ time }) => time.median);
  if (!toBeat) return noModel;

  const { kernel, file, line } = fastest.solution;
  const solutions = student.kernels.map(({ solution }) => solution).filter((solution) => solution.task === task);
  return {
    kernel,
    file,
    line,
    size,
    ownNs: fastest.time.median,
    instructorNs: toBeat.time.median,
    bestRatio: fastest.time.low / toBeat.time.high,
    isPartial: solutions.some((solution) => !own.some((entry) => entry.solution === solution)),
  };
}
