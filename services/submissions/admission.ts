import type { StudentRules } from '../../core/course/standing.ts';
import { isClosed, type Terms } from '../../core/course/terms.ts';
import type { RubricId } from '../../core/grade/grade.ts';
import { readStudentRules } from '../courses/assignments/assignment-rules.ts';
import { readOwnStandings } from '../grades/stored-standings.ts';
import type { AssignmentHead, Transaction } from '../storage/database.ts';
import { Declined } from '../storage/declined.ts';

/**
 * Declines an attempt at a rubric that is closed or used up, and returns the terms of each rubric that is still open.
 * The caller holds the student's lock.
 */
export async function admit(
  tx: Transaction,
  assignment: AssignmentHead,
  personId: number,
  studentRules: Record<RubricId, StudentRules>,
  rubrics: RubricId[],
  receivedAt: Date,
): Promise<Terms[]> {
  for (const rubric of rubrics) {
    const { terms } = studentRules[rubric];
    if (isClosed(terms, receivedAt.getTime())) throw new Declined(`${rubric}-closed`);
    if (terms.attempts === null) continue;
    const { attemptsUsed } = (await readOwnStandings(tx, assignment.id, personId))[rubric];
    if (attemptsUsed >= terms.attempts) throw new Declined(`${rubric}-attempts-used`);
  }
  return Object.values(studentRules)
    .map(({ terms }) => terms)
    .filter((terms) => !isClosed(terms, receivedAt.getTime()));
}

/** Uploading a report to a superseded submission gets its code graded after all, so it needs a free code attempt. */
export async function admitRestoring(tx: Transaction, assignment: AssignmentHead, personId: number): Promise<void> {
  const { attempts } = (await readStudentRules(tx, assignment, personId)).code.terms;
  if (attempts === null) return;
  const { attemptsUsed } = (await readOwnStandings(tx, assignment.id, personId)).code;
  if (attemptsUsed >= attempts) throw new Declined('superseded');
}
