import { personFor } from '../../accounts/people.ts';
import { lockPeople, type Transaction } from '../../storage/database.ts';
import { Declined } from '../../storage/declined.ts';
import type { Assignment } from '../../storage/generated/client.ts';
import { rulesOf } from '../assignments/assignment-rules.ts';

/** The id of a member of the course. An unknown login is enrolled as a student, or declined if enrolment is closed. */
async function enrolIfOpen(tx: Transaction, courseId: number, externalId: string): Promise<number> {
  const [enrolled] = await tx.$queryRaw<{ personId: number }[]>`/* prepared */
    SELECT "personId" FROM "Enrolment" JOIN "Person" p ON p.id = "personId"
    WHERE "courseId" = ${courseId} AND login_key("externalId") = login_key(${externalId})
    ORDER BY "externalId" = ${externalId} DESC, p.id LIMIT 1`;
  if (enrolled) return enrolled.personId;
  if (!(await tx.course.findUniqueOrThrow({ where: { id: courseId } })).openEnrolment) {
    throw new Declined('not-enrolled');
  }
  const personId = await personFor(tx, externalId);
  await tx.enrolment.createMany({ data: { courseId, personId, role: 'student' }, skipDuplicates: true });
  return personId;
}

/** The people for whom a student's work counts right now: their team in a team assignment, or else only the student. */
export async function authorsFor(tx: Transaction, assignment: Assignment, personId: number): Promise<number[]> {
  if (!rulesOf(assignment).teams) return [personId];
  const { courseId } = assignment;
  const mates = await tx.enrolment.findMany({
    where: { courseId, role: 'student', team: { members: { some: { personId } } } },
  });
  return [...new Set([personId, ...mates.map((mate) => mate.personId)])];
}

/** Locks the people for whom a student's work counts. An unknown login is enrolled first, if enrolment is open. */
export async function lockAuthors(
  tx: Transaction,
  assignment: Assignment,
  externalId: string,
): Promise<{ studentId: number; authors: number[] }> {
  // Finding and locking in one statement is faster, but a team cannot do it: its locks must be taken by rising id.
  if (!rulesOf(assignment).teams) {
    const [member] = await tx.$queryRaw<{ id: number }[]>`/* prepared */
      SELECT id FROM "Person" p WHERE "externalId" = ${externalId}
        AND EXISTS (SELECT FROM "Enrolment" WHERE "courseId" = ${assignment.courseId} AND "personId" = p.id)
      FOR NO KEY UPDATE`;
    if (member) return { studentId: member.id, authors: [member.id] };
  }
  const studentId = await enrolIfOpen(tx, assignment.courseId, externalId);
  const authors = await authorsFor(tx, assignment, studentId);
  await lockPeople(tx, authors);
  return { studentId, authors };
}
