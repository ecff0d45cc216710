import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { loginKey } from '../../core/course/login.ts';
import { isClosed } from '../../core/course/terms.ts';
import { assignmentScopes, roleIn } from '../courses/access.ts';
import { readStudentRules } from '../courses/assignments/assignment-rules.ts';
import { destinationsOf } from '../courses/assignments/destinations.ts';
import { isOutOfSight } from '../courses/sight.ts';
import type { TokenHolder } from '../http/caller.ts';
import { forbidden, unknown, unknownAssignment } from '../http/errors.ts';
import type { AssignmentScope, SubmissionScope } from '../http/scope.ts';
import type { Database } from '../storage/database.ts';
import { Declined } from '../storage/declined.ts';
import type { SubmissionState } from './submission-state.ts';

const idSchema = z.uuid();

/** Finds a submission and the caller's role. `holder` is null when the caller has shown the submission's status URL. */
export async function submissionScope(
  { server }: FastifyRequest,
  db: Database,
  holder: TokenHolder | null,
  id: string,
): Promise<SubmissionScope<SubmissionState>> {
  const submission = idSchema.safeParse(id).success ? await server.reads.submission(id.toLowerCase()) : undefined;
  if (!submission) throw unknown('submission');
  const { course, assignment, studentId, authors } = submission;
  const personId = holder?.personId ?? studentId;
  const role = holder ? await roleIn(db, holder, course.id) : 'student';
  if (!role || (role === 'student' && !authors.some((author) => author.id === personId))) throw unknown('submission');
  return { course, assignment, submission, role, personId };
}

/** The assignment that a hand-in is for, among those of the caller's courses. */
export async function handInScope(
  db: Database,
  holder: TokenHolder,
  handIn: { assignment: string; student: string; course?: number | undefined },
): Promise<AssignmentScope> {
  const named = await assignmentScopes(db, holder, handIn.assignment);
  const [scope, rival] = await destinationsOf(db, named, handIn);
  if (rival) throw new Declined('ambiguous-assignment');
  if (scope.role === 'student' && isOutOfSight(scope)) throw unknownAssignment(handIn.assignment);
  return scope;
}

/** Staff may submit for any student, and a student only for themselves. Returns the login to submit under. */
export function requireMaySubmitFor({ role }: AssignmentScope, holder: TokenHolder, student: string): string {
  if (role === 'student' && loginKey(student) !== loginKey(holder.login))
    throw forbidden('Students submit only for themselves.');
  return role === 'student' ? holder.login : student;
}

/** A status URL can hand in a report only while its student is on the roster and the assignment is open for them. */
export async function requireStatusUrlMayWrite(db: Database, { assignment, personId }: AssignmentScope): Promise<void> {
  const isEnrolled = (await db.enrolment.count({ where: { courseId: assignment.courseId, personId } })) > 0;
  if (!isEnrolled) throw new Declined('not-enrolled');
  const { profiling } = await readStudentRules(db, assignment, personId);
  if (isClosed(profiling.terms, Date.now())) throw new Declined('profiling-closed');
}
