import { setImmediate } from 'node:timers/promises';
import { agrees } from '../../../core/tasks/reference/compare.ts';
import { isFloat } from '../../../core/tasks/reference/element.ts';
import { isTotal } from '../../../core/tasks/reference/task.ts';
import type { Executor } from '../../lanes/lane.ts';
import type { Hints } from '../../source/commands/hints.ts';
import type { Candidate } from './candidate.ts';
import { agreed, candidateOf, writesFew } from './candidate.ts';
import { bestMatches } from './match.ts';
import type { Probe } from './probe.ts';
import { probeEach } from './probe.ts';
import { secondGuess } from './second-guess.ts';
import { judge, prepare, startable } from './trial.ts';

export interface Prober {
  executor: Executor;
  seed: string;
  hints: Hints;
}

const returnedBytes = 8 * 2 ** 20;

/** Blocks of an image or a matrix can be judged one by one. A sum, or a later pass, needs them all. */
const maySample = ({ isHeavy, sequence }: Candidate): boolean =>
  isHeavy === true && sequence.steps.length === 1 && sequence.first.call.grid[1] > 1;

function requestFor(candidate: Candidate, data: 'integers' | 'constants', seed: string) {
  const returned = new Map(candidate.readings.map(({ output }) => [output.buffer, returnedBytes]));
  const prepared = prepare(candidate.sequence, { data, returned, launch: startable }, seed);
  return { candidate, prepared, maySample: maySample(candidate) };
}

/**
 * A total is a single number, which a wrong kernel hits by chance up to one time in sixty, so it is replayed twice. A
 * long sum of floats needs no second replay here, because validation replays it on fractions.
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

async function probeOnIntegers(candidates: Candidate[], { executor, seed }: Prober): Promise<void> {
  const firstRequests = candidates.map((candidate) => ({
    ...requestFor(candidate, 'integers', seed),
    isSecond: false,
  }));
  const secondRequests = candidates.filter(mayAgreeByChance).map((candidate) => ({
    ...requestFor(candidate, 'integers', `again ${seed}`),
    isSecond: true,
  }));
  for (const { candidate, probe, isSecond } of await probeEach([...firstRequests, ...secondRequests], executor)) {
    if (!isSecond || agreedByChance(candidate, probe)) {
      candidate.probe = probe;
      candidate.matches = bestMatches(candidate.readings, probe);
    }
    // Comparing is slow, and timers and messages need a turn on this thread.
    await setImmediate();
  }
}

/** Replays each candidate on secret whole numbers, and ranks its readings by the result. */
export async function matchAll(candidates: Candidate[], prober: Prober): Promise<void> {
  await probeOnIntegers(candidates, prober);
  const retries = candidates.flatMap((candidate) => {
    const other = !agreed(candidate) && secondGuess(candidate);
    return other ? [{ candidate, retry: candidateOf(other, prober.hints) }] : [];
  });
  await probeOnIntegers(
    retries.map(({ retry }) => retry),
    prober,
  );
  // A second guess counts only if it leads to the right result, and the kernel rather than the host does the adding.
  for (const { candidate, retry } of retries) {
    const right = agreed(retry);
    if (right && (!right.reading.leftToHost || writesFew(right.reading, retry))) Object.assign(candidate, retry);
  }
}

/** Replays each candidate on constant input, on which a kernel with a wrong index still gives the right result. */
export async function probeOnConstants(candidates: Candidate[], { executor, seed }: Prober): Promise<void> {
  const requests = candidates.map((candidate) => requestFor(candidate, 'constants', seed));
  for (const { candidate, probe } of await probeEach(requests, executor)) candidate.constants = probe;
}
