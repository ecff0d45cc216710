import { z } from 'zod';
import { taskIdSchema } from '../evidence/evidence.ts';
import { criterionIdSchema, levelSchema, rubricIdSchema } from './grade.ts';

/** An instructor's level for one task, or with no `task` for the whole criterion. A null level takes one back. */
export const overrideSchema = z
  .object({
    rubric: rubricIdSchema,
    criterion: criterionIdSchema,
    level: levelSchema.nullable().describe('Null takes back the earlier overrides of this criterion and task.'),
    reason: z.string().trim().min(1).max(2000),
    task: taskIdSchema.optional(),
  })
  .refine(({ level, task }) => task !== undefined || level !== 0, {
    path: ['level'],
    message: 'a criterion runs from 1 to 4; 0 marks a task as not handed in',
  });
export type OverrideEntry = z.infer<typeof overrideSchema>;

/** An override that sets a level. */
export type Override = OverrideEntry & { level: number };

/** The overrides that have not been taken back or replaced, oldest first. */
export function overridesInForce(entries: readonly OverrideEntry[]): Override[] {
  const isLatest = ({ criterion, task }: OverrideEntry, index: number) =>
    entries.findLastIndex((other) => other.criterion === criterion && other.task === task) === index;
  return entries.filter(isLatest).filter((entry): entry is Override => entry.level !== null);
}
