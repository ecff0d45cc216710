import type { TaskId } from '../../../../core/evidence/evidence.ts';
import type { CriterionGrade, Grade, RubricId } from '../../../../core/grade/grade.ts';

/** What brought the reviewer here: a student's request, or an item of the queue. */
export interface Concern {
  rubric: RubricId;
  criterion?: string | null;
}

export const awaitsMark = ({ judges, level }: CriterionGrade): boolean => judges === 'hand' && level === null;

/** The criterion to open first. It stays within the concern's rubric, and otherwise avoids a report that is not there. */
export function firstCriterion(grade: Grade, concern: Concern | undefined): CriterionGrade | undefined {
  const criteria = grade.rubrics
    .filter(({ id }) => (concern ? id === concern.rubric : id === 'code' || grade.report !== null))
    .flatMap((rubric) => rubric.criteria);
  return (
    criteria.find(({ id }) => id === concern?.criterion) ??
    criteria.find(awaitsMark) ??
    criteria.find(({ needsReview }) => needsReview) ??
    criteria.find(({ points, outOf }) => points < outOf) ??
    criteria[0]
  );
}

/** The tasks of a criterion that were handed in, or may have been. */
export const handedInTasks = ({ tasks }: CriterionGrade): TaskId[] =>
  tasks.filter(({ level }) => level !== 0).map(({ task }) => task);

/** What a level is set for: one task, or every task that was handed in. */
export type Target = TaskId | 'every';

/** The `task` of each override to send. An override with none would also give points to the tasks that are missing. */
export function tasksToSet(criterion: CriterionGrade, target: Target | undefined): (TaskId | undefined)[] {
  if (criterion.tasks.length === 0) return [undefined];
  if (target !== 'every') return target ? [target] : [];
  const handedIn = handedInTasks(criterion);
  return handedIn.length === criterion.tasks.length ? [undefined] : handedIn;
}
