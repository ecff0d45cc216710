// Finds out beforehand why Moodle would not keep a grade. It answers that all is well in these cases, and still
// publishes the feedback that came with the grade.
import { z } from 'zod';
import { remoteIdSchema } from '../../common/remote.ts';
import type { CallMoodle } from './web-services.ts';

const areasSchema = z.object({ areas: z.array(z.object({ activemethod: z.string().nullish() })) });

const cellSchema = z.object({
  itemmodule: z.string().nullish(),
  iteminstance: remoteIdSchema.nullish(),
  /** An activity's outcomes have cells too, and its grade is number 0. */
  itemnumber: z.number().nullish(),
  graderaw: z.number().nullish(),
  gradeislocked: z.boolean().nullish(),
  gradeisoverridden: z.boolean().nullish(),
});
const reportSchema = z.object({ usergrades: z.array(z.object({ gradeitems: z.array(cellSchema) })) });

/** Whether the activity has a rubric or a marking guide. Saving a plain grade there erases the one that it had. */
export async function hasGradingForm(call: CallMoodle, moduleId: string): Promise<boolean> {
  const args = { 'cmids[0]': moduleId, areaname: 'submissions' };
  const answer = await call('core_grading_get_definitions', args, areasSchema);
  return Boolean(answer.areas[0]?.activemethod);
}

/**
 * The student's gradebook cell, if it is locked or overridden. The assignment goes on showing its own grade then, so
 * only the gradebook can tell that a teacher has typed another.
 */
export async function frozenCell(
  call: CallMoodle,
  courseId: string,
  assignmentId: string,
  userId: string,
): Promise<{ points: number | null } | null> {
  const args = { courseid: courseId, userid: userId };
  const report = await call('gradereport_user_get_grade_items', args, reportSchema);
  const cell = report.usergrades[0]?.gradeitems.find(
    (each) => each.itemmodule === 'assign' && each.iteminstance === assignmentId && each.itemnumber === 0,
  );
  return cell?.gradeislocked || cell?.gradeisoverridden ? { points: cell.graderaw ?? null } : null;
}
