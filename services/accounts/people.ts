import { isHiddenFromStudents } from '../../core/course/lifecycle.ts';
import type { Database, Transaction } from '../storage/database.ts';
import type { Me } from './contract.ts';

/** The login of the administrator, whose row has no `externalId`. */
export const adminName = 'admin';

export const loginOf = ({ externalId }: { externalId: string | null }): string => externalId ?? adminName;

/** The people with this login in any case, the exact spelling first. Only accounts from before that rule can be two. */
export function peopleWithLogin(
  tx: Transaction,
  login: string,
): Promise<{ id: number; passwordHash: string | null }[]> {
  return tx.$queryRaw`
    SELECT id, "passwordHash" FROM "Person" WHERE login_key("externalId") = login_key(${login})
    ORDER BY "externalId" = ${login} DESC, id`;
}

/** The id of the person with this login in any case, who is created if need be. */
export async function personFor(tx: Transaction, externalId: string): Promise<number> {
  const [known] = await peopleWithLogin(tx, externalId);
  if (known) return known.id;
  await tx.person.createMany({ data: { externalId }, skipDuplicates: true });
  const [person] = await peopleWithLogin(tx, externalId);
  if (!person) throw new Error('A person who was just created cannot be found');
  return person.id;
}

/** A person's own account, with the courses that they may open. */
export async function readAccount(db: Database, id: number): Promise<Me> {
  const person = await db.person.findUniqueOrThrow({
    where: { id },
    include: { enrolments: { orderBy: { courseId: 'asc' } } },
  });
  const { admin, enrolments } = person;
  const where = admin ? {} : { id: { in: enrolments.map(({ courseId }) => courseId) } };
  const courses = await db.course.findMany({ where: { ...where, deleted: false }, orderBy: { id: 'asc' } });
  return {
    id,
    login: loginOf(person),
    name: enrolments.findLast(({ name }) => name !== null)?.name ?? null,
    admin,
    hasPassword: person.passwordHash !== null,
    mayCreateCourses: admin || enrolments.some(({ role }) => role === 'instructor'),
    courses: courses.flatMap((course) => {
      const role = enrolments.find(({ courseId }) => courseId === course.id)?.role ?? 'instructor';
      return role === 'student' && isHiddenFromStudents(course) ? [] : [{ id: course.id, name: course.name, role }];
    }),
  };
}
