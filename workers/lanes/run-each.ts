import { partition } from 'es-toolkit/array';
import type { Fact } from '../../core/evidence/evidence.ts';
import type { Timing } from '../../core/evidence/study.ts';
import { withResults } from '../system/with-results.ts';
import type { Benchmarker, Executor, Hazard, Inspection, Profiled, Replayed, Trial } from './lane.ts';

// Starting a process on the GPU is slow, so the stages send their trials in batches. These functions take the stage's
// own records and return each one with its result added.

export async function replayEach<Item extends { trial: Trial }>(
  items: Item[],
  executor: Executor,
): Promise<(Item & { replayed: Replayed })[]> {
  const results = await executor.replay(items.map(({ trial }) => trial));
  return withResults(items, results).map(({ item, result }) => ({ ...item, replayed: result }));
}

/** `hazards` is null where the check did not get to see the launch. */
export async function inspectEach<Item extends Inspection>(
  items: Item[],
  executor: Executor,
): Promise<(Item & { hazards: Hazard[] | null })[]> {
  const results = await executor.inspect(items);
  return withResults(items, results).map(({ item, result }) => ({ ...item, hazards: result }));
}

/** Only the items that set `needsLines` are sure to get their traffic by source line. */
export async function profileEach<Item extends { trial: Trial; needsLines: boolean }>(
  items: Item[],
  executor: Executor,
): Promise<(Item & { profiled: Profiled | Fact })[]> {
  if (items.length === 0) return [];
  const [withLines, others] = partition(items, ({ needsLines }) => needsLines);
  const ordered = [...withLines, ...others];
  const trials = ordered.map(({ trial }) => trial);
  const results = await executor.profile(trials, withLines.length);
  return withResults(ordered, results).map(({ item, result }) => ({ ...item, profiled: result }));
}

/** `time` is null for a trial that did not run. */
export async function timeEach<Item extends { trial: Trial }>(
  items: Item[],
  benchmarker: Pick<Benchmarker, 'time'>,
): Promise<(Item & { time: Timing | null })[]> {
  const results = await benchmarker.time(items.map(({ trial }) => trial));
  return withResults(items, results).map(({ item, result }) => ({ ...item, time: result }));
}
