import type { TokenHolder } from '../http/caller.ts';
import { unknown, unknownAssignment } from '../http/errors.ts';
import { nameSchema, numeralSchema, type Role } from '../http/schemas.ts';
import type { AssignmentScope, CourseScope } from '../http/scope.ts';
import type { AssignmentHead, Database } from '../storage/database.ts';
import type { Course } from '../storage/generated/client.ts';

export async function roleIn(db: Database, { personId, admin }: TokenHolder, courseId: number): Promise<Role | null> {
  if (admin) return 'instructor';
  return (await db.enrolment.findUnique({ where: { courseId_personId: { courseId, personId } } }))?.role ?? null;
}

export async function courseScope(db: Database, holder: TokenHolder, given: unknown): Promise<CourseScope> {
  const id = numeralSchema.safeParse(given).data;
  const course = id === undefined ? null : await db.course.findUnique({ where: { id } });
  const role = course && (await roleIn(db, holder, course.id));
  if (!course || !role) throw unknown('course');
  return { course, role, personId: holder.personId };
}

const withCourse = { omit: { rubric: true }, include: { course: true } } as const;

export async function findAssignment(db: Database, slug: string): Promise<AssignmentHead & { course: Course }> {
  const isName = nameSchema.safeParse(slug).success;
  const assignment = isName ? await db.assignment.findUnique({ where: { slug }, ...withCourse }) : null;
  if (!assignment) throw unknownAssignment(slug);
  return assignment;
}

/**
 * Finds an assignment and the caller's role in one statement, because every submission before a deadline needs both.
 */
export async function assignmentScope(db: Database, holder: TokenHolder, slug: string): Promise<AssignmentScope> {
  if (!nameSchema.safeParse(slug).success) throw unknownAssignment(slug);
  const [found] = await db.$queryRaw<(AssignmentHead & { course: Course; role: Role | null })[]>`/* prepared */
    SELECT a.id, a."courseId", a.slug, a.title, a.rules, to_json(c) AS course,
      (SELECT role::text FROM "Enrolment" WHERE "courseId" = c.id AND "personId" = ${holder.personId}) AS role
    FROM "Assignment" a JOIN "Course" c ON c.id = a."courseId" WHERE a.slug = ${slug}`;
  if (!found) throw unknownAssignment(slug);
  const { course, role: enrolledAs, ...assignment } = found;
  const role = holder.admin ? 'instructor' : enrolledAs;
  if (!role) throw unknownAssignment(slug);
  return { course, assignment, role, personId: holder.personId };
}
