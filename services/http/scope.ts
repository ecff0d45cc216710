import type { Assignment, Course } from '../storage/generated/client.ts';
import type { Role } from './schemas.ts';

/** The course that a request's path names, and the caller's role in it. */
export interface CourseScope {
  course: Course;
  role: Role;
  /** The caller's id. Whoever holds a status URL acts as the submission's student. */
  personId: number;
}

export interface AssignmentScope extends CourseScope {
  assignment: Assignment;
}

export interface SubmissionScope<Submission = { id: string }> extends AssignmentScope {
  /** The submission as it was when the request began. */
  submission: Submission;
}

declare module 'fastify' {
  interface FastifyRequest {
    scope: CourseScope | SubmissionScope | undefined;
  }
}
