import { attemptsAt } from '../../../core/course/attempts.ts';
import type { StudentRules } from '../../../core/course/standing.ts';
import { isClosed } from '../../../core/course/terms.ts';
import type { RubricId } from '../../../core/grade/grade.ts';
import { readStudentRules, rulesOf } from '../../courses/assignments/assignment-rules.ts';
import { instantOf } from '../../courses/assignments/course-time.ts';
import { audit, type Cause } from '../../courses/audit.ts';
import { authorsFor } from '../../courses/roster/authors.ts';
import { invalidField } from '../../http/errors.ts';
import { refuseIfStale, revisionOf } from '../../http/revisions.ts';
import type { AssignmentScope } from '../../http/scope.ts';
import { type Database, lockPeople, type Transaction } from '../../storage/database.ts';
import { Declined } from '../../storage/declined.ts';
import type { Assignment, Exception } from '../../storage/generated/client.ts';
import { storableText } from '../../storage/storable.ts';
import { readHandIns } from '../hand-ins.ts';
import { updateStandings } from '../standings/update-standings.ts';

export interface Target {
  assignment: Assignment;
  personId: number;
  rubric: RubricId;
}

async function saveException(
  tx: Transaction,
  { assignment, rubric }: Target,
  people: number[],
  { data, cause, detail }: { data: Partial<Exception>; cause: Cause; detail: object },
): Promise<void> {
  for (const personId of people) {
    const key = { assignmentId: assignment.id, personId, rubric };
    await tx.exception.upsert({
      where: { assignmentId_personId_rubric: key },
      create: { ...data, ...key },
      update: data,
    });
  }
  const entries = people.map((studentId) => ({ ...cause, studentId, detail: { rubric, ...detail } }));
  await audit(tx, assignment, entries);
  await updateStandings(tx, assignment.id, people, cause);
}

/** The revision of what instructors type in for one student: the extensions and the other mark. */
export async function studentRevision(tx: Transaction, assignmentId: number, personId: number): Promise<string> {
  const where = { assignmentId, personId };
  const extensions = await tx.exception.findMany({
    where: { ...where, reason: { not: null } },
    select: { rubric: true, dueAt: true, extraAttempts: true },
    orderBy: { rubric: 'asc' },
  });
  return revisionOf([extensions, await tx.otherMark.findFirst({ where })]);
}

interface NewExtension {
  dueAt: Date | null;
  extraAttempts: number;
  reason: string;
  actorId: number;
  revision?: string | undefined;
}

/** Stores an extension for a student, and in a team assignment for their whole team. */
export function setExtension(
  db: Database,
  target: Target,
  { dueAt, extraAttempts, reason, actorId, revision }: NewExtension,
): Promise<void> {
  return db.$transaction(async (tx) => {
    const people = await authorsFor(tx, target.assignment, target.personId);
    await lockPeople(tx, people);
    refuseIfStale(revision, await studentRevision(tx, target.assignment.id, target.personId));
    const data = { dueAt, extraAttempts, reason: storableText(reason) };
    await saveException(tx, target, people, {
      data,
      cause: { kind: 'extension', actorId, reason },
      detail: { dueAt, extraAttempts },
    });
  });
}

export const studentMayChoose = ({ terms, choice }: StudentRules, now: number): boolean =>
  terms.rules.counts === 'chosen' && !choice?.byStaff && !isClosed(terms, now);

export interface Choosing {
  submission: string | null;
  report: number;
  byStaff: boolean;
  actorId: number;
  reason?: string | undefined;
}

/**
 * Chooses the attempt that counts, for the whole team. A student's choice skips teammates for whom staff have chosen.
 */
export function chooseAttempt(db: Database, target: Target, choosing: Choosing): Promise<void> {
  const { assignment, personId, rubric } = target;
  const { submission, byStaff, actorId, reason } = choosing;
  const report = rubric === 'code' ? 0 : choosing.report;
  return db.$transaction(async (tx) => {
    const team = await authorsFor(tx, assignment, personId);
    await lockPeople(tx, team);
    const people: number[] = [];
    for (const id of team) {
      const ownRules = (await readStudentRules(tx, assignment, id))[rubric];
      const isAllowed = byStaff || studentMayChoose(ownRules, Date.now());
      const isAttempt = attemptsAt(rubric, await readHandIns(tx, assignment.id, [id])).some(
        (each) => each.submissionId === submission && each.reportNumber === report && each.mark !== null,
      );
      if (isAllowed && (isAttempt || submission === null)) people.push(id);
      else if (id === personId) throw new Declined(isAllowed ? 'not-an-attempt' : 'choice-not-allowed');
    }
    const data = { chosenSubmissionId: submission, chosenReportNumber: report, chosenByStaff: byStaff };
    await saveException(tx, target, people, {
      data,
      cause: { kind: 'attempt-chosen', actorId, reason },
      detail: { submission, report },
    });
  });
}

/** Parses the new deadline of an extension, which may not be earlier than the class's own. */
export function extendedDeadline({ assignment, course }: AssignmentScope, rubric: RubricId, moment: string): Date {
  const dueAt = instantOf(moment, course.timeZone, 'dueAt');
  const rules = rulesOf(assignment)[rubric];
  const classDeadline = rules.dueAt ?? rules.closesAt;
  if (classDeadline === null) {
    throw invalidField('dueAt', {
      es: 'no hay una fecha límite que prorrogar.',
      en: `${rubric} has no deadline to extend.`,
    });
  }
  if (dueAt.getTime() < Date.parse(classDeadline)) {
    throw invalidField('dueAt', {
      es: 'es anterior a la fecha límite de la clase.',
      en: "it is before the class's deadline.",
    });
  }
  return dueAt;
}
