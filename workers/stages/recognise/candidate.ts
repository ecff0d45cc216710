import { agrees, peek } from '../../../core/tasks/reference/compare.ts';
import type { Reading, Task } from '../../../core/tasks/reference/task.ts';
import { engineTasks, taskByName } from '../../../core/tasks/tasks.ts';
import type { Hints } from '../../source/commands/hints.ts';
import { hintFor, withHintedRoles } from './hinted.ts';
import { bestMatches, type Match, tellingShare } from './match.ts';
import type { Probe } from './probe.ts';
import { hasVariedData, type Sequence } from './sequence.ts';
import { setupsWithOtherInputs, underRules } from './setups.ts';
import { shapeOf } from './shape-of.ts';
import { judge } from './trial.ts';

/** A sequence, the ways to read it as a task, and what replaying it has shown so far. */
export interface Candidate {
  sequence: Sequence;
  /** The assignment's tasks. */
  tasks: Task[];
  /** The readings that this setup of the sequence can show, including those of tasks that the assignment does not set. */
  readings: Reading[];
  /** The same launches in other setups, for the readings that need those. */
  otherSetups: Candidate[];
  /** Some reading was dropped because its reference gave no result, so nothing is known about it. */
  lacksReference?: boolean;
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

/** Each setup costs a replay at the student's size. The likeliest come first. */
const mostSetups = 10;

type Setup = Pick<Candidate, 'sequence' | 'readings'>;

/** The described tasks' readings, grouped by the data that they need. The first group is for the plain sequence. */
function describedSetups(sequence: Sequence, tasks: Task[]): Setup[] {
  const described = tasks.filter((task) => task.described);
  const withRoles = described.length > 0 ? [sequence, ...setupsWithOtherInputs(sequence)] : [sequence];
  const setups = new Map<string, Setup>([[JSON.stringify([0, []]), { sequence, readings: [] }]]);
  for (const [position, roles] of withRoles.entries()) {
    const shape = shapeOf(roles);
    for (const reading of described.flatMap((task) => task.readings(shape))) {
      const { rules = [] } = reading.at(reading.sizes);
      const byBuffer = rules.map(([{ buffer }, rule]) => ({ buffer, rule })).sort((a, b) => a.buffer - b.buffer);
      const key = JSON.stringify([position, byBuffer]);
      const setup = setups.get(key) ?? { sequence: underRules(roles, rules), readings: [] };
      setup.readings.push(reading);
      setups.set(key, setup);
    }
  }
  return [...setups.values()];
}

const tasksOfReadings = (readings: Reading[]): Task[] => [...new Set(readings.map(({ task }) => task))];

/** The likeliest setup of a sequence, which holds the others. */
export function candidateOf(seen: Sequence, hints: Hints, tasks: Task[]): Candidate {
  const { kernel } = seen.first;
  const hint = hintFor(kernel, hints, tasks);
  const { sequence, allows } = withHintedRoles(seen, hint?.arguments ?? []);
  const shape = shapeOf(sequence);
  const setups = describedSetups(sequence, tasks);
  const plain = setups[0]?.readings ?? [];
  plain.push(...tasks.filter((task) => !task.described).flatMap((task) => task.readings(shape)));
  const fitting = tasksOfReadings(setups.flatMap(({ readings }) => readings).filter(allows));
  const named = hint?.task ?? taskByName(kernel.name, kernel.place.file, fitting);
  // A kernel that is shown to solve a task which was not set is accounted for, and leaves no doubt about those that were.
  const unset = named ? [] : engineTasks.filter((task) => !tasks.includes(task));
  plain.push(...unset.flatMap((task) => task.readings(shape)));

  function isWorthTrying(reading: Reading): boolean {
    const { task, leftToHost, needsName } = reading;
    // A dot product whose sum is left to the host looks just like a vector addition with the wrong operator, so the
    // kernel's name decides between them.
    const yieldsToName = leftToHost && named !== null;
    return allows(reading) && (task === named || !(yieldsToName || needsName));
  }
  const common = { tasks, named, isHinted: hint !== null, allows, otherSetups: [], matches: [] };
  const candidates = setups
    .map((setup): Candidate => ({ ...common, ...setup, readings: setup.readings.filter(isWorthTrying) }))
    .filter(({ readings }) => readings.length > 0);
  const hasNamed = ({ readings }: Candidate): number => Number(readings.some(({ task }) => task === named));
  // After the plain setup come those that find a use for the most buffers.
  const inputsOf = (one: Candidate): number =>
    one.sequence === sequence ? Number.MAX_SAFE_INTEGER : shapeOf(one.sequence).inputs.length;
  const [first, ...others] = candidates
    .sort((a, b) => hasNamed(b) - hasNamed(a) || inputsOf(b) - inputsOf(a))
    .slice(0, mostSetups);
  return { ...(first ?? { ...common, sequence, readings: [] }), otherSetups: others };
}

/** The readings of the assignment's own tasks, in all the setups. */
export const readingsInAnySetup = (candidate: Candidate): Reading[] =>
  [candidate, ...candidate.otherSetups]
    .flatMap(({ readings }) => readings)
    .filter(({ task }) => candidate.tasks.includes(task));

/** The match whose reference the kernel's output equals, if there is one. */
export const agreed = ({ matches: [best] }: Candidate): Match | undefined =>
  best && agrees(best.comparison) ? best : undefined;

export const wasCutShort = ({ probe, lacksReference }: Candidate): boolean =>
  lacksReference === true ||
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
  if (probe?.replayed.status !== 'ok' || sequence.buffers.some(({ rule }) => rule)) return;
  const shape = shapeOf(sequence);
  const seen = { data: probe.prepared.data, outputs: probe.replayed.outputs };
  const rarer = candidate.tasks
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
