import { setImmediate } from 'node:timers/promises';
import { volume } from '../../../core/evidence/launches.ts';
import { agrees, peek } from '../../../core/tasks/reference/compare.ts';
import { bytesOf, isFloat } from '../../../core/tasks/reference/element.ts';
import { isTotal, type Reading, type Task } from '../../../core/tasks/reference/task.ts';
import { taskByName, tasks } from '../../../core/tasks/tasks.ts';
import type { Executor } from '../../lanes/lane.ts';
import type { Hints } from '../../source/commands/hints.ts';
import { hintFor, steered } from './hinted.ts';
import { bestMatches, type Match, type Probe, tellingShare } from './match.ts';
import { hasVariedData, type Sequence, type SequenceBuffer, shapeOf } from './sequence.ts';
import { shrunk } from './shrink.ts';
import { judge, prepare, startable } from './trial.ts';

/** A sequence, the ways to read it as a task, and what replaying it has shown so far. */
export interface Candidate {
  sequence: Sequence;
  readings: Reading[];
  /** The task that a hint, or else its name, points to. */
  named: Task | null;
  isHinted: boolean;
  /** Whether a reading fits the hint, if there is one. */
  allows(reading: Reading): boolean;
  /** Its program reported a failure, so it is not a success at something else. */
  failed?: boolean;
  /** The lane could not run its program in good time, so a sample of its blocks will have to do. */
  isHeavy?: boolean;
  probe?: Probe;
  matches: Match[];
  constants?: Probe;
}

export interface Prober {
  executor: Executor;
  seed: string;
  hints: Hints;
}

const MiB = 2 ** 20;

export function candidateOf(seen: Sequence, hints: Hints): Candidate {
  const { kernel } = seen.first;
  const hint = hintFor(kernel, hints);
  const { sequence, allows } = steered(seen, hint?.arguments ?? []);
  const shape = shapeOf(sequence);
  const all = tasks.flatMap((task) => task.readings(shape)).filter(allows);
  const named = hint?.task ?? taskByName(kernel.name, kernel.place.file, [...new Set(all.map(({ task }) => task))]);
  // A sum of products that the host does alone looks just like a vector addition with the wrong operator.
  const readings = all.filter(({ task, leftToHost }) => !leftToHost || !named || named === task);
  return { sequence, readings, named, isHinted: hint !== null, allows, matches: [] };
}

export const agreed = ({ matches: [best] }: Candidate): Match | undefined =>
  best && agrees(best.comparison) ? best : undefined;

export const wasCutShort = ({ probe }: Candidate): boolean =>
  probe?.replayed.status === 'too-large' ||
  [...(probe?.replayed.outputs.values() ?? [])].some(({ partial }) => partial);

export const writesFew = ({ output, data }: Reading, { probe }: Candidate): boolean =>
  (probe?.replayed.outputs.get(output.buffer)?.changed ?? 0) * 4 <= (data[0]?.count ?? 0);

/** Blocks of an image or a matrix can be judged one by one. A sum, or a later pass, needs them all. */
const maySample = (candidate: Candidate | undefined): boolean =>
  candidate?.isHeavy === true && candidate.sequence.steps.length === 1 && candidate.sequence.first.call.grid[1] > 1;

/** One probe for each candidate, and then one more, on other data, for each of `again`. */
export async function probeAll(
  candidates: Candidate[],
  data: 'integers' | 'constants',
  { executor, seed }: Prober,
  again: Candidate[] = [],
): Promise<Probe[]> {
  const all = [...candidates, ...again];
  const prepared = all.map(({ sequence, readings }, i) => {
    const returned = new Map(readings.map(({ output }) => [output.buffer, 8 * MiB]));
    return prepare(sequence, { data, returned, launch: startable }, i < candidates.length ? seed : `again ${seed}`);
  });
  const results = await executor.replay(prepared.map(({ trial }, i) => ({ ...trial, maySample: maySample(all[i]) })));
  return prepared.flatMap((one, i) => (results[i] ? [{ prepared: one, replayed: results[i] }] : []));
}

/**
 * A total is a single number, which a wrong kernel hits by chance up to one time in sixty. A long sum of floats is
 * spared the second run, since the check on fractions is one.
 */
const mayAgreeByChance = ({ readings }: Candidate): boolean =>
  readings.some(
    (reading) =>
      isTotal(reading) &&
      !reading.leftToHost &&
      reading.data.some(({ type, count }) => !isFloat(type) || count <= 2 ** 16),
  );

function agreedByChance(candidate: Candidate, { prepared, replayed }: Probe): boolean {
  const reading = agreed(candidate)?.reading;
  const second = reading && isTotal(reading) && judge(reading, reading.sizes, prepared, replayed);
  return second ? !agrees(second) : false;
}

async function match(candidates: Candidate[], prober: Prober): Promise<void> {
  const again = candidates.filter(mayAgreeByChance);
  const probes = await probeAll(candidates, 'integers', prober, again);
  const seconds = probes.slice(candidates.length);
  for (const [i, candidate] of candidates.entries()) {
    const adopt = (probe: Probe): Candidate =>
      Object.assign(candidate, { probe, matches: bestMatches(candidate.readings, probe) });
    const [first, second] = [probes[i], seconds[again.indexOf(candidate)]];
    if (first) adopt(first);
    if (second && agreedByChance(candidate, second)) adopt(second);
    // The embedded service answers requests on this thread.
    await setImmediate();
  }
}

/**
 * A later pass may read more of an array than the first one wrote, and fresh device memory is usually zero. With
 * zeros there in place of poison, that is a fault of memory and not of the result.
 */
function withZeroedScratch(sequence: Sequence): Sequence | null {
  const isScratch = ({ role, prior, users }: SequenceBuffer): boolean =>
    role === 'output' && prior.by === 'nothing' && new Set(users).size > 1;
  const buffers = sequence.buffers.map(
    (one): SequenceBuffer => (isScratch(one) ? { ...one, role: 'accumulator' } : one),
  );
  return sequence.buffers.some(isScratch) ? { ...sequence, buffers } : null;
}

/** The host may fetch only some of the partial sums, which is its fault and not the kernel's. */
function withWholeFetch(sequence: Sequence): Sequence | null {
  const blocks = volume(sequence.first.call.grid);
  const isShort = ({ role, readBack, bytes, type }: SequenceBuffer): boolean =>
    role !== 'input' && readBack !== null && readBack.to < Math.min(bytes, blocks * bytesOf(type));
  const buffers = sequence.buffers.map((one) =>
    isShort(one) ? { ...one, readBack: { from: 0, to: one.bytes } } : one,
  );
  return sequence.buffers.some(isShort) ? { ...sequence, buffers } : null;
}

/** An array that the kernel only adds to with atomics collects a total, whatever else the host has copied into it. */
function withClearedTotal(sequence: Sequence): Sequence | null {
  const isAddedTo = ({ role, allocation }: SequenceBuffer): boolean =>
    role === 'input' &&
    sequence.first.touches.some(
      (touch) => touch.allocation === allocation && touch.written && touch.isStored === false,
    );
  const cleared = (one: SequenceBuffer): SequenceBuffer => ({
    ...one,
    role: 'accumulator',
    prior: { ...one.prior, hex: null },
  });
  const buffers = sequence.buffers.map((one) => (isAddedTo(one) ? cleared(one) : one));
  return sequence.buffers.some(isAddedTo) ? { ...sequence, buffers } : null;
}

/** Other ways to take a sequence that gave no reference's result. The first that applies is tried. */
function secondGuess(candidate: Candidate): Sequence | null {
  const { sequence } = candidate;
  if (wasCutShort(candidate)) return shrunk(sequence);
  return withZeroedScratch(sequence) ?? withClearedTotal(sequence) ?? withWholeFetch(sequence);
}

/** Replays each candidate on secret whole numbers, and ranks its readings by the result. */
export async function matchAll(candidates: Candidate[], prober: Prober): Promise<void> {
  await match(candidates, prober);
  const retries = candidates.flatMap((candidate) => {
    const other = !agreed(candidate) && secondGuess(candidate);
    return other ? [{ candidate, retry: candidateOf(other, prober.hints) }] : [];
  });
  await match(
    retries.map(({ retry }) => retry),
    prober,
  );
  // A guess counts only where it leads to the right result, and the kernel does the adding.
  for (const { candidate, retry } of retries) {
    const right = agreed(retry);
    if (right && (!right.reading.leftToHost || writesFew(right.reading, retry))) Object.assign(candidate, retry);
  }
}

/** Tries the rarer readings on a candidate that fits none. One that is only presumed needs a program that ended well. */
export function matchRarer(candidate: Candidate): void {
  const { probe, sequence, matches } = candidate;
  if (probe?.replayed.status !== 'ok') return;
  const [shape, seen] = [shapeOf(sequence), { data: probe.prepared.data, outputs: probe.replayed.outputs }];
  const rarer = tasks
    .flatMap((task) => task.rarerReadings?.(shape, seen) ?? [])
    .filter((reading) => {
      const few = candidate.allows(reading) && judge(reading, reading.sizes, probe.prepared, probe.replayed, peek);
      return few && few.matched === few.checked;
    });
  const [stated] = bestMatches(
    rarer.filter(({ presumed }) => !presumed),
    probe,
  );
  // A check on constant data cannot tell a convention from a wrong index.
  const mayPresume = ({ presumed, data }: Reading): boolean =>
    presumed === 'weights' || (presumed === 'convention' && hasVariedData(sequence, data));
  const [presumed] = candidate.failed ? [] : bestMatches(rarer.filter(mayPresume), probe);
  const right = [stated, presumed].find((match) => match && agrees(match.comparison));
  // A faulty kernel is described best by the reading that it gets most of right.
  const best = right ?? (stated && tellingShare(stated) > 0.5 + tellingShare(matches[0]) / 2 ? stated : null);
  if (best) matches.unshift(best);
}
