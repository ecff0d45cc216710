import { agrees, peek } from '../../../core/tasks/reference/compare.ts';
import type { Reading, Task } from '../../../core/tasks/reference/task.ts';
import { taskByName, tasks } from '../../../core/tasks/tasks.ts';
import type { Hints } from '../../source/commands/hints.ts';
import { hintFor, withHintedRoles } from './hinted.ts';
import { bestMatches, type Match, tellingShare } from './match.ts';
import type { Probe } from './probe.ts';
import { hasVariedData, type Sequence } from './sequence.ts';
import { shapeOf } from './shape-of.ts';
import { judge } from './trial.ts';

/** A sequence, the ways to read it as a task, and what replaying it has shown so far. */
export interface Candidate {
  sequence: Sequence;
  readings: Reading[];
  /** The task that a hint, or else the kernel's name, points to. */
  named: Task | null;
  isHinted: boolean;
  /** Whether a reading fits the hint, if there is one. */
  allows(reading: Reading): boolean;
  /**
   * The kernel's program reported a failure, so the kernel is unlikely to be a right solution of some other problem.
   */
  failed?: boolean;
  /** The lane could not run the kernel's program in good time, so only a sample of the blocks is replayed. */
  isHeavy?: boolean;
  /** The replay on secret whole numbers. */
  probe?: Probe;
  /** The readings that best explain `probe`, best first. */
  matches: Match[];
  /** The replay on constant input, made only if no reading agreed. */
  constants?: Probe;
}

export function candidateOf(seen: Sequence, hints: Hints): Candidate {
  const { kernel } = seen.first;
  const hint = hintFor(kernel, hints);
  const { sequence, allows } = withHintedRoles(seen, hint?.arguments ?? []);
  const shape = shapeOf(sequence);
  const all = tasks.flatMap((task) => task.readings(shape)).filter(allows);
  const named = hint?.task ?? taskByName(kernel.name, kernel.place.file, [...new Set(all.map(({ task }) => task))]);
  // A dot product whose sum is left to the host looks just like a vector addition with the wrong operator, so the
  // kernel's name decides between them.
  const readings = all.filter(({ task, leftToHost }) => !leftToHost || !named || named === task);
  return { sequence, readings, named, isHinted: hint !== null, allows, matches: [] };
}

/** The match whose reference the kernel's output equals, if there is one. */
export const agreed = ({ matches: [best] }: Candidate): Match | undefined =>
  best && agrees(best.comparison) ? best : undefined;

export const wasCutShort = ({ probe }: Candidate): boolean =>
  probe?.replayed.status === 'too-large' ||
  [...(probe?.replayed.outputs.values() ?? [])].some(({ partial }) => partial);

/** Whether the kernel wrote at most a quarter as many elements as its input has, as a sum does. */
export const writesFew = ({ output, data }: Reading, { probe }: Candidate): boolean =>
  (probe?.replayed.outputs.get(output.buffer)?.changed ?? 0) * 4 <= (data[0]?.count ?? 0);

/**
 * Tries the rarer readings on a candidate that fits none of the usual ones. A reading that is only presumed also needs
 * a program that ended well.
 */
export function matchRarer(candidate: Candidate): void {
  const { probe, sequence, matches } = candidate;
  if (probe?.replayed.status !== 'ok') return;
  const shape = shapeOf(sequence);
  const seen = { data: probe.prepared.data, outputs: probe.replayed.outputs };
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
  const isClearlyBetter = stated && tellingShare(stated) > 0.5 + tellingShare(matches[0]) / 2;
  const best = right ?? (isClearlyBetter ? stated : null);
  if (best) matches.unshift(best);
}
