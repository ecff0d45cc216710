import type { TaskId } from '../evidence/evidence.ts';
import type { OverrideEntry } from '../grade/override.ts';
import type { Localised } from '../language.ts';
import { overrideMistakes } from '../messages/service/rubric-mistakes.ts';
import type { Criterion } from '../rubric/criterion-schema.ts';
import { type Rubric, sharedMemoryOf, tasksNamedIn } from '../rubric/rubric-schema.ts';

/** The tasks that can have a level of their own under a criterion. */
function tasksUnder(criterion: Criterion, rubric: Rubric): TaskId[] {
  const all = tasksNamedIn(criterion) ?? Object.keys(rubric.tasks);
  if (['quality', 'presentation', 'tests'].includes(criterion.judges)) return [];
  if (criterion.judges === 'hand') return tasksNamedIn(criterion) ?? [];
  return criterion.judges === 'divergence' ? all.filter((task) => sharedMemoryOf(rubric, task) === 'tree') : all;
}

/** Why an override does not fit a rubric, or null if it does. */
export function overrideMistake(
  { rubric: part, criterion: id, task }: OverrideEntry,
  rubric: Rubric,
): { field: 'criterion' | 'task'; message: Localised } | null {
  const criteria = new Map<string, Criterion>(Object.entries(rubric[part].criteria));
  const criterion = criteria.get(id);
  if (!criterion) return { field: 'criterion', message: overrideMistakes.criterion(part, [...criteria.keys()]) };
  const fits = task === undefined || tasksUnder(criterion, rubric).includes(task);
  return fits ? null : { field: 'task', message: overrideMistakes.task(id, task) };
}
