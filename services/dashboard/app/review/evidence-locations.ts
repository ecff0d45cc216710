import type { Place, TaskId } from '../../../../core/evidence/evidence.ts';
import type { CriterionGrade, Grade } from '../../../../core/grade/grade.ts';
import type { Rubric } from '../../../../core/rubric/rubric-schema.ts';
import { uniqueBy } from '../../grade/remarks.ts';

/** A line to look at, and the task that it belongs to. */
export type TaskPlace = Place & { task?: TaskId | null };

/** The source lines and report pages to look at for a criterion, the most relevant first. */
export function evidenceLocationsOf(
  grade: Grade,
  criterion: CriterionGrade,
  rubric: Rubric,
): { places: TaskPlace[]; pages: number[] } {
  const isAbout = (each: { criterion: string }) => each.criterion === criterion.id;
  // Divergence is judged on the tasks that reduce in a tree.
  const isAboutTask = (id: TaskId) =>
    (criterion.judges ?? criterion.id) !== 'divergence' || rubric.tasks[id]?.sharedMemory === 'tree';
  const places: TaskPlace[] = [
    ...grade.findings.filter(({ costs }) => costs.some(isAbout)),
    ...grade.notes.filter(({ affects }) => affects.some(isAbout)),
    ...grade.tasks
      .filter(({ id }) =>
        criterion.tasks.length === 0 ? isAboutTask(id) : criterion.tasks.some(({ task }) => task === id),
      )
      .map(({ id, file, line }) => ({ task: id, file, line })),
  ];
  const claims = grade.report?.claims.filter(isAbout) ?? [];
  const passages = [
    ...claims.filter(({ verdict }) => verdict === 'contradicted'),
    ...(grade.report?.requirements.filter(isAbout).toSorted((a, b) => b.level - a.level) ?? []),
    ...claims,
  ];
  return {
    places: uniqueBy(
      places.filter(({ file }) => file !== null && !/\.pdf$/i.test(file)),
      ({ file, line }) => `${file}:${line}`,
    ),
    pages: [...new Set(passages.flatMap(({ page }) => page ?? []))],
  };
}
