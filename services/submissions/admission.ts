import { rubricsOf } from '../../core/course/rules.ts';
import type { StudentRules } from '../../core/course/standing.ts';
import { isClosed, type Terms } from '../../core/course/terms.ts';
import type { RubricId } from '../../core/grade/grade.ts';
import { codeOnlyMessages } from '../../core/messages/service/packs.ts';
import type { DeclineCode } from '../../core/messages/service/service.ts';
import { readStudentRules } from '../courses/assignments/assignment-rules.ts';
import { readOwnStandings } from '../grades/stored-standings.ts';
import type { Transaction } from '../storage/database.ts';
import { Declined } from '../storage/declined.ts';
import type { Assignment } from '../storage/generated/client.ts';

/** Why a rubric takes no attempt from a student at this time, or null if it does. */
export async function whyClosed(
  tx: Transaction,
  assignment: Assignment,
  personId: number,
  studentRules: Record<RubricId, StudentRules>,
  rubric: RubricId,
  receivedAt: Date,
): Promise<DeclineCode | null> {
  if (!rubricsOf(assignment).includes(rubric)) return 'no-report-asked';
  const { terms } = studentRules[rubric];
  if (isClosed(terms, receivedAt.getTime())) return `${rubric}-closed`;
  if (terms.attempts === null) return null;
  const { attemptsUsed } = (await readOwnStandings(tx, assignment.id, personId))[rubric];
  return attemptsUsed >= terms.attempts ? `${rubric}-attempts-used` : null;
}

/**
 * Declines an attempt at a rubric that is closed or used up, and returns the terms of each rubric that is still open.
 * The caller holds the student's lock.
 */
export async function admit(
  tx: Transaction,
  assignment: Assignment,
  personId: number,
  studentRules: Record<RubricId, StudentRules>,
  rubrics: RubricId[],
  receivedAt: Date,
): Promise<Terms[]> {
  for (const rubric of rubrics) {
    const code = await whyClosed(tx, assignment, personId, studentRules, rubric, receivedAt);
    const isAboutCode = code === 'code-closed' || code === 'code-attempts-used';
    if (isAboutCode && !assignment.hasReport) throw new Declined(code, codeOnlyMessages[code]);
    if (code) throw new Declined(code);
  }
  return Object.values(studentRules)
    .map(({ terms }) => terms)
    .filter((terms) => !isClosed(terms, receivedAt.getTime()));
}

/** Uploading a report to a superseded submission gets its code graded after all, so it needs a free code attempt. */
export async function admitRestoring(tx: Transaction, assignment: Assignment, personId: number): Promise<void> {
  const { attempts } = (await readStudentRules(tx, assignment, personId)).code.terms;
  if (attempts === null) return;
  const { attemptsUsed } = (await readOwnStandings(tx, assignment.id, personId)).code;
  if (attemptsUsed >= attempts) throw new Declined('superseded');
}
