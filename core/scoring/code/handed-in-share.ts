import type { Override } from '../../grade/override.ts';
import type { Rubric } from '../../rubric/rubric-schema.ts';
import type { Share } from '../sheets/sheet.ts';
import type { TaskWork } from './task-work.ts';

type Presence = 'handed-in' | 'missing' | 'undecided';

function presenceOf({ id, status }: TaskWork, overrides: readonly Override[], { code }: Rubric): Presence {
  const onCode = overrides
    .filter(({ rubric }) => rubric === 'code')
    .map((override) => ({ ...override, judges: code.criteria[override.criterion]?.judges }));
  // An instructor who sets a task's correctness has said whether it is there: level 0 means that it is not.
  const onCorrectness = onCode.findLast(({ judges, task }) => judges === 'correctness' && task === id);
  if (onCorrectness) return onCorrectness.level === 0 ? 'missing' : 'handed-in';
  if (status === 'missing') return 'missing';
  if (status !== 'unrecognised') return 'handed-in';
  // A level for a whole criterion closes its review, and so must leave no task open.
  const isDecided = onCode.some(
    ({ judges, task }) => task === undefined && (judges === 'correctness' || judges === 'quality'),
  );
  return isDecided ? 'handed-in' : 'undecided';
}

/** How much of the assignment was handed in, by the tasks' weights. */
export function handedInShare(works: TaskWork[], overrides: readonly Override[], rubric: Rubric): Share {
  const weightOf = (some: TaskWork[]): number => some.reduce((sum, { id }) => sum + (rubric.tasks[id]?.weight ?? 0), 0);
  const handedIn = works.filter((work) => presenceOf(work, overrides, rubric) === 'handed-in');
  const undecided = works.filter((work) => presenceOf(work, overrides, rubric) === 'undecided');
  return {
    earned: weightOf(handedIn) / weightOf(works),
    possible: weightOf([...handedIn, ...undecided]) / weightOf(works),
    reasons: [...new Set(undecided.flatMap(({ candidates }) => candidates.map(({ why }) => why)))],
  };
}
