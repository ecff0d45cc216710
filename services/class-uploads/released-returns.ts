import { feedbackLines } from '../connections/outbox/feedback.ts';
import { outgoingGrade } from '../grades/outbox/outgoing-grade.ts';
import type { Column } from '../grades/outbox/payload.ts';
import { isRescoreUnfinished } from '../grades/released-grades.ts';
import { updateDueStandings } from '../grades/standings/update-standings.ts';
import { Refusal, unknown } from '../http/errors.ts';
import type { AssignmentScope } from '../http/scope.ts';
import type { Store } from '../storage/open-store.ts';
import { currentStatusKey } from '../submissions/status-key.ts';
import { type Layout, layoutSchema } from './layouts/class-hand-in.ts';
import { type Feedback, type Mark, takesReturns, textPage } from './lms-returns.ts';
import { storedSenderSchema } from './store-upload.ts';

interface ReturnRequest {
  upload: number;
  column: Column;
  serviceUrl: string;
}

/** What may go back to the LMS for the senders of one upload: released grades only, after any penalty. */
export async function releasedReturns(
  { db, statusSecret }: Store,
  { assignment, course }: AssignmentScope,
  { upload: id, column, serviceUrl }: ReturnRequest,
): Promise<{ layout: Layout; returns: (Mark & Feedback)[] }> {
  const upload = await db.classUpload.findFirst({
    where: { id, assignmentId: assignment.id },
    include: { items: { orderBy: { id: 'asc' }, include: { submission: { select: { studentId: true } } } } },
  });
  const layout = upload && layoutSchema.parse(upload.layout);
  if (!upload || !layout || !takesReturns(layout)) throw unknown('upload');
  if (await isRescoreUnfinished(db, assignment.id)) {
    throw new Refusal(
      409,
      'rescore-unfinished',
      'Some grades are still under the earlier rubric. Wait for the rescore.',
    );
  }
  await updateDueStandings(db, assignment.id);
  const returns: (Mark & Feedback)[] = [];
  for (const { sender: stored, submission } of upload.items) {
    const grade = submission && (await outgoingGrade(db, assignment, submission.studentId, column, course.language));
    if (!grade) continue;
    const sender = storedSenderSchema.parse(stored);
    const resultUrl = `${serviceUrl}/status/${await currentStatusKey(db, statusSecret, grade.submission)}`;
    const lines = feedbackLines(grade, course.language, resultUrl);
    const html = textPage(assignment.title, lines, course.language, resultUrl);
    returns.push({ sender, share: grade.points / grade.outOf, html, text: `${lines.join('\n')}\n` });
  }
  return { layout, returns };
}
