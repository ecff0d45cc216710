import { z } from 'zod';
import { paragraphOf, textOfHtml } from '../../common/html-text.ts';
import { confirmStored, type GradeDelivery, remoteIdSchema, scaled } from '../../common/remote.ts';
import { SyncError } from '../../common/sync-error.ts';
import { changedThere, holds, mayReplace, requireUntouched, teachersHtml } from '../../common/teacher-changes.ts';
import { type Attempt, readAttempts } from './attempts.ts';
import { frozenCell, hasGradingForm } from './obstacles.ts';
import type { CallMoodle } from './web-services.ts';

/** Moodle sends the name of a course or an activity as HTML. */
export const nameSchema = z.string().transform(textOfHtml);

export const assignmentSchema = z.object({
  id: remoteIdSchema,
  cmid: remoteIdSchema,
  name: nameSchema,
  /** The maximum. A negative number names a scale. */
  grade: z.number(),
  markingworkflow: z.number().default(0),
  teamsubmission: z.number(),
  attemptreopenmethod: z.string(),
  /** -1 means no limit. */
  maxattempts: z.number(),
});
export type MoodleAssignment = z.infer<typeof assignmentSchema>;

/** The states of marking workflow in which a teacher has the work in hand, or is holding its grade back. */
const beingMarked = ['inmarking', 'readyforreview', 'inreview', 'readyforrelease'];

/** Whether Moodle may answer a grade for the latest attempt by opening another. No argument can stop it. */
function mayReopen({ attemptreopenmethod, maxattempts }: MoodleAssignment, latest: Attempt): boolean {
  const hasAttemptsLeft = maxattempts === -1 || latest.number < maxattempts - 1;
  return hasAttemptsLeft && ['automatic', 'untilpass'].includes(attemptreopenmethod);
}

/** Grades a student's latest attempt, because Moodle passes no other attempt's grade on to its gradebook. */
export async function saveGrade(
  call: CallMoodle,
  courseId: string,
  assignment: MoodleAssignment,
  delivery: GradeDelivery,
): Promise<void> {
  const { userId, grade, lines, written } = delivery;
  if (assignment.grade <= 0) throw new SyncError('not-points', assignment.name);
  if (await hasGradingForm(call, assignment.cmid)) throw new SyncError('grading-form', assignment.name);
  const frozen = await frozenCell(call, courseId, assignment.id, userId);
  if (frozen) {
    const inGradebook = { ...frozen, outOf: assignment.grade };
    if (holds(inGradebook, grade)) return;
    requireUntouched(inGradebook, delivery);
    throw new SyncError('cell-frozen');
  }
  const { latest, all, isHandedIn, hasGrader, gradingStatus } = await readAttempts(call, assignment, userId);

  // A reopened attempt starts with no grade, so the one that stands is the newest that any attempt has.
  const graded = all.find(({ points }) => points !== null);
  const found = { points: graded?.points ?? null, outOf: assignment.grade };
  requireUntouched(found, delivery);
  // Moodle hides feedback until it is released, so a grader with no grade is the only sign of a teacher's comment.
  const hasHiddenFeedback = gradingStatus === 'notmarked' && hasGrader && latest.points === null;
  const isBeingMarked = beingMarked.includes(gradingStatus) || hasHiddenFeedback;
  if (isBeingMarked && !mayReplace(found, written)) throw changedThere(found);

  if (mayReopen(assignment, latest)) {
    // Grading work that is not handed in would spend the student's open attempt. In a team, the first member's grade
    // would open a new attempt, and each teammate's would spend one.
    if (!isHandedIn && holds(found, grade)) return;
    if (!isHandedIn || assignment.teamsubmission) throw new SyncError('would-reopen', assignment.name);
    // Moodle lists only the latest attempt, so this hand-in could not be collected once another is open.
    await delivery.collectHandIns();
  }

  const points = scaled(grade, assignment.grade);
  const args = {
    assignmentid: assignment.id,
    userid: userId,
    grade: points,
    attemptnumber: latest.number,
    addattempt: 0,
    workflowstate: assignment.markingworkflow ? 'released' : '',
    // Teammates can differ, by an extension or a chosen attempt, so each is sent their own grade.
    applytoall: 0,
    'plugindata[assignfeedbackcomments_editor][text]': paragraphOf(lines) + teachersHtml(latest.commentHtml, written),
    'plugindata[assignfeedbackcomments_editor][format]': 1,
  };
  await call('mod_assign_save_grade', args, z.null());
  const after = await readAttempts(call, assignment, userId);
  confirmStored(points, after.all.find(({ number }) => number === latest.number)?.points);
}
