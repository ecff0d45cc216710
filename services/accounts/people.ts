import type { Database, Transaction } from '../storage/database.ts';
import type { Me } from './contract.ts';

/** The login of the administrator, whose row has no `externalId`. */
export const adminName = 'admin';

export const loginOf = ({ externalId }: { externalId: string | null }): string => externalId ?? adminName;

/** The id of the person with this login, who is created if need be. */
export async function personFor(tx: Transaction, externalId: string): Promise<number> {
  await tx.person.createMany({ data: { externalId }, skipDuplicates: true });
  return (await tx.person.findUniqueOrThrow({ where: { externalId } })).id;
}

/** A person's own account, with the courses that they may open. */
export async function readAccount(db: Database, id: number): Promise<Me> {
  const person = await db.person.findUniqueOrThrow({
    where: { id },
    include: { enrolments: { orderBy: { courseId: 'asc' } } },
  });
  const { admin, enrolments } = person;
  const where = admin ? {} : { id: { in: enrolments.map(({ courseId }) => courseId) } };
  const courses = await db.course.findMany({ where, select: { id: true, name: true }, orderBy: { id: 'asc' } });
  return {
    id,
    login: loginOf(person),
    name: enrolments.findLast(({ name }) => name !== null)?.name ?? null,
    admin,
    hasPassword: person.passwordHash !== null,
    mayCreateCourses: admin || enrolments.some(({ role }) => role === 'instructor'),
    courses: courses.map((course) => ({
      ...course,
      role: enrolments.find(({ courseId }) => courseId === course.id)?.role ?? 'instructor',
    })),
  };
}
