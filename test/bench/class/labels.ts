import { readFile } from 'node:fs/promises';
import { mapValues, pick } from 'es-toolkit';
import { z } from 'zod';
import { type TaskId, taskIdSchema } from '../../../core/evidence/evidence.ts';
import type { Grade } from '../../../core/grade/grade.ts';
import type { Result } from './classroom.ts';

const labelSchema = z.object({ status: z.enum(['correct', 'wrong', 'missing']), builds: z.boolean() });
const labelsSchema = z.record(z.string(), z.record(taskIdSchema, labelSchema));

/** The expected status for each repository and task. `builds` says that the solution needs nothing but nvcc. */
export type Labels = z.infer<typeof labelsSchema>;

/** Reads the labels of these tasks. The file may have others, in any form. */
export async function readLabels(file: string, tasks: TaskId[]): Promise<Labels> {
  const all = z.record(z.string(), z.record(z.string(), z.unknown())).parse(JSON.parse(await readFile(file, 'utf8')));
  return labelsSchema.parse(mapValues(all, (own) => pick(own, tasks)));
}

export interface LabelledTask extends z.infer<typeof labelSchema> {
  id: TaskId;
  graded: Grade['tasks'][number]['status'];
  differs: boolean;
  needsReview: boolean;
}

const codeCriteria = ({ rubrics }: Grade) => rubrics.find(({ id }) => id === 'code')?.criteria ?? [];

export function labelledTasks(grade: Grade, labels: Labels[string]): LabelledTask[] {
  const levels = codeCriteria(grade).flatMap(({ tasks }) => tasks);
  return grade.tasks.flatMap(({ id, status }) => {
    const label = labels[id];
    if (!label) return [];
    const asLabelled = status === 'crashed' || status === 'imprecise' ? 'wrong' : status;
    return {
      ...label,
      id,
      graded: status,
      differs: status !== 'unrecognised' && asLabelled !== label.status,
      needsReview: levels.some(({ task, needsReview }) => task === id && needsReview),
    };
  });
}

export const codeNeedsReview = (grade: Grade): boolean => codeCriteria(grade).some(({ needsReview }) => needsReview);

/** Rows for a round's table. */
export function rowsAgainstLabels(results: Pick<Result, 'name' | 'grade'>[], labels: Labels): string[][] {
  const grades = results.flatMap(({ grade }) => grade ?? []);
  const tasks = results.flatMap(({ name, grade }) => (grade && labels[name] ? labelledTasks(grade, labels[name]) : []));
  const count = (test: (task: LabelledTask) => boolean): string => String(tasks.filter(test).length);
  const decided = count(({ builds, needsReview }) => builds && !needsReview);
  return [
    ['Tasks with a label', `${tasks.length} of ${grades.flatMap((grade) => grade.tasks).length}`],
    ['Statuses that differ from the label, with no review', count((task) => task.differs && !task.needsReview)],
    ['Statuses that differ from the label, with a review', count((task) => task.differs && task.needsReview)],
    ['Unrecognised', count(({ graded }) => graded === 'unrecognised')],
    ['Tasks that build and are decided with no review', `${decided} of ${count(({ builds }) => builds)}`],
    [
      'Repositories whose code needs no review',
      `${grades.filter((grade) => !codeNeedsReview(grade)).length} of ${results.length}`,
    ],
  ];
}
