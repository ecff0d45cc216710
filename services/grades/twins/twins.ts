import { loginKey } from '../../../core/course/login.ts';
import { mayInvite } from '../../accounts/invitations.ts';
import { adminName, peopleWithLogin } from '../../accounts/people.ts';
import { audit } from '../../courses/audit.ts';
import { lockCourse } from '../../courses/lock-course.ts';
import { memberDetails, readMembers, saveMembers } from '../../courses/roster/members.ts';
import { unknown } from '../../http/errors.ts';
import type { CourseScope } from '../../http/scope.ts';
import { lockPeople, type Transaction } from '../../storage/database.ts';
import { Declined } from '../../storage/declined.ts';
import { updateStandings } from '../standings/update-standings.ts';

/** Gives one person's work in a course to another. Exceptions and marks are copied only where the other has none. */
async function moveWork(tx: Transaction, courseId: number, from: number, into: number): Promise<void> {
  const inCourse = { assignment: { courseId } };
  const toKept = <Row>(rows: Row[]) => ({
    data: rows.map((row) => ({ ...row, personId: into })),
    skipDuplicates: true,
  });
  const authored = { where: { personId: from, submission: inCourse } };
  await tx.authorship.createMany(toKept(await tx.authorship.findMany(authored)));
  await tx.authorship.deleteMany(authored);
  await tx.submission.updateMany({ where: { studentId: from, ...inCourse }, data: { studentId: into } });
  await tx.regradeRequest.updateMany({ where: { authorId: from, submission: inCourse }, data: { authorId: into } });
  const own = { where: { personId: from, ...inCourse } };
  await tx.exception.createMany(toKept(await tx.exception.findMany(own)));
  await tx.otherMark.createMany(toKept(await tx.otherMark.findMany(own)));
  const known = { where: { personId: from, connection: { courseId } } };
  const remoteUsers = await tx.remoteUser.findMany(known);
  await tx.remoteUser.deleteMany(known);
  await tx.remoteUser.createMany(toKept(remoteUsers));
}

/** Closes an emptied account and frees its login. Its password goes to the kept account, if that has none. */
async function retire(tx: Transaction, from: number, into: number): Promise<void> {
  const { externalId, passwordHash } = await tx.person.findUniqueOrThrow({ where: { id: from } });
  await tx.person.updateMany({ where: { id: into, passwordHash: null }, data: { passwordHash } });
  await tx.person.update({ where: { id: from }, data: { externalId: `${externalId} (#${from})`, passwordHash: null } });
  await tx.token.deleteMany({ where: { personId: from } });
}

/** Merges two students of a course whose logins differ only by case. Their other courses are untouched. */
export async function mergeTwin(tx: Transaction, scope: CourseScope, from: number, into: number): Promise<void> {
  const courseId = scope.course.id;
  await lockCourse(tx, courseId);
  await lockPeople(tx, [from, into]);
  const students = (await readMembers(tx, courseId)).filter(({ role }) => role === 'student');
  const twin = students.find(({ id }) => id === from);
  const kept = students.find(({ id }) => id === into);
  if (!twin || !kept || twin === kept || loginKey(twin.login) !== loginKey(kept.login)) throw new Declined('not-twins');

  const mayOpenBoth = (await mayInvite(tx, scope.personId, from)) && (await mayInvite(tx, scope.personId, into));
  await moveWork(tx, courseId, from, into);
  await tx.enrolment.deleteMany({ where: { courseId, personId: from } });
  if (mayOpenBoth && (await tx.enrolment.count({ where: { personId: from } })) === 0) await retire(tx, from, into);
  const details = Object.fromEntries(memberDetails.map((field) => [field, kept[field] ?? twin[field]]));
  await saveMembers(tx, courseId, [{ login: kept.login, ...details }]);
  const cause = { kind: 'people-merged', actorId: scope.personId, reason: `${twin.login} → ${kept.login}` } as const;
  for (const assignment of await tx.assignment.findMany({ where: { courseId } })) {
    await audit(tx, assignment, [{ ...cause, studentId: into, detail: { from, into } }]);
    await updateStandings(tx, assignment.id, [from, into], cause);
  }
}

/** Gives a member another login. It is theirs in every course, so it takes the same right as an invitation. */
export async function changeLogin(tx: Transaction, scope: CourseScope, personId: number, login: string): Promise<void> {
  if ((await tx.enrolment.count({ where: { courseId: scope.course.id, personId } })) === 0) throw unknown('member');
  if (!(await mayInvite(tx, scope.personId, personId))) throw new Declined('in-other-course');
  const isTaken = (await peopleWithLogin(tx, login)).some(({ id }) => id !== personId);
  if (isTaken || loginKey(login) === adminName) throw new Declined('login-taken');
  await tx.person.update({ where: { id: personId }, data: { externalId: login, caseTwin: false } });
}
