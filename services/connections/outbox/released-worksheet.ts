import type { Lang } from '../../../core/language.ts';
import { worksheetFaults } from '../../../core/messages/service/lms.ts';
import { askedColumn } from '../../grades/outbox/columns.ts';
import { outgoingGrade } from '../../grades/outbox/outgoing-grade.ts';
import type { Column } from '../../grades/outbox/payload.ts';
import { isRescoreUnfinished } from '../../grades/released-grades.ts';
import { updateDueStandings } from '../../grades/standings/update-standings.ts';
import { Refusal } from '../../http/errors.ts';
import type { AssignmentScope } from '../../http/scope.ts';
import type { Store } from '../../storage/open-store.ts';
import { currentStatusKey } from '../../submissions/status-key.ts';
import { membersOf } from '../roster.ts';
import type { FilledWorksheet } from '../systems/moodle/worksheet.ts';
import { fillWorksheet, type Marks, WorksheetFault } from '../systems/moodle/worksheet.ts';
import { feedbackLines } from './feedback.ts';

interface WorksheetRequest {
  /** The offline grading worksheet that the instructor downloaded from Moodle. */
  text: string;
  column: Column;
  serviceUrl: string;
  /** The language of a refusal. Feedback is always in the course's language. */
  lang: Lang;
}

export async function fillReleasedGrades(
  { db, statusSecret }: Store,
  { assignment, course }: AssignmentScope,
  { text, column, serviceUrl, lang }: WorksheetRequest,
): Promise<FilledWorksheet> {
  if (await isRescoreUnfinished(db, assignment.id)) {
    throw new Refusal(
      409,
      'rescore-unfinished',
      'Some grades are still under the earlier rubric. Wait for the rescore.',
    );
  }
  await askedColumn(db, assignment, column);
  await updateDueStandings(db, assignment.id);
  const students = (await membersOf(db, course.id)).filter(({ role }) => role === 'student');
  const marksOf: Marks = async (personId) => {
    const grade = await outgoingGrade(db, assignment, personId, column, course.language);
    if (!grade) return null;
    const resultUrl = `${serviceUrl}/status/${await currentStatusKey(db, statusSecret, grade.submission)}`;
    return { ...grade, lines: feedbackLines(grade, course.language, resultUrl) };
  };
  return fillWorksheet(text, students, marksOf).catch((error: unknown) => {
    if (!(error instanceof WorksheetFault)) throw error;
    throw new Refusal(400, 'invalid-worksheet', `${worksheetFaults[error.code][lang]} ${error.message}`);
  });
}
