import type { TokenHolder } from '../http/caller.ts';
import { unknown, unknownAssignment } from '../http/errors.ts';
import { nameSchema, numeralSchema, type Role } from '../http/schemas.ts';
import type { AssignmentScope, CourseScope } from '../http/scope.ts';
import type { Database } from '../storage/database.ts';
import type { Assignment, Course } from '../storage/generated/client.ts';
import { isOutOfSight } from './sight.ts';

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

/** An assignment that a slug or a name may stand for. */
export type Candidate = Assignment & { course: Course; role: Role | null };

/**
 * Finds the assignments with this slug or name, and a person's role in each course. It is one statement, because every
 * submission before a deadline needs both.
 */
export async function assignmentsCalled(db: Database, given: string, personId: number | null): Promise<Candidate[]> {
  if (!nameSchema.safeParse(given).success) return [];
  return db.$queryRaw<Candidate[]>`/* prepared */
    SELECT a.id, a."courseId", a.slug, a.title, a.rules, a."packDigest", a."hasReport",
      a.draft, a.archived, a.deleted, to_json(c) AS course,
      (SELECT role::text FROM "Enrolment" WHERE "courseId" = c.id AND "personId" = ${personId}::int) AS role
    FROM "Assignment" a JOIN "Course" c ON c.id = a."courseId"
    WHERE ${given}::text IN (a.slug, split_part(a.slug, '_', 1)) ORDER BY a.id`;
}

/** The caller's own assignments with this slug or name. One that is out of their sight is found only by its slug. */
export async function assignmentScopes(db: Database, holder: TokenHolder, given: string): Promise<AssignmentScope[]> {
  const { personId, admin } = holder;
  return (await assignmentsCalled(db, given, personId))
    .flatMap(({ course, role: enrolledAs, ...assignment }) => {
      const role = admin ? 'instructor' : enrolledAs;
      return role ? [{ course, assignment, role, personId }] : [];
    })
    .filter((scope) => scope.assignment.slug === given || !isOutOfSight(scope));
}

/** The assignment that a path names: the one with that slug, or else the caller's only one with that name. */
export async function assignmentScope(db: Database, holder: TokenHolder, slug: string): Promise<AssignmentScope> {
  const scopes = await assignmentScopes(db, holder, slug);
  const scope = scopes.length === 1 ? scopes[0] : scopes.find(({ assignment }) => assignment.slug === slug);
  if (!scope) throw unknownAssignment(slug);
  return scope;
}
