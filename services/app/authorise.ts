import type { FastifyInstance, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { assignmentScope, courseScope } from '../courses/access.ts';
import { requirePerson } from '../http/caller.ts';
import { forbidden, unknown } from '../http/errors.ts';
import type { Access } from '../http/route.ts';
import type { Serve } from '../http/router.ts';
import { router } from '../http/router.ts';
import type { Role } from '../http/schemas.ts';
import type { CourseScope } from '../http/scope.ts';
import type { Database } from '../storage/database.ts';
import { submissionScope } from '../submissions/access.ts';
import type { SubmissionState } from '../submissions/submission-state.ts';

const paramsSchema = z.partialRecord(z.string(), z.string());

const admitted: Record<'member' | 'staff' | 'instructor', Role[]> = {
  member: ['instructor', 'assistant', 'student'],
  staff: ['instructor', 'assistant'],
  instructor: ['instructor'],
};

/** Runs before a body is read. Refuses whoever a route is not for, and otherwise says what its path names. */
async function authorise(db: Database, request: FastifyRequest, access: Access): Promise<CourseScope | undefined> {
  if (access === 'public') return undefined;
  if (access === 'status-url') {
    if (request.caller.kind !== 'status-url') throw unknown('submission');
    return submissionScope(request, db, null, request.caller.submissionId);
  }
  const holder = requirePerson(request);
  if (access === 'account') return undefined;

  const { id, slug, course, person } = paramsSchema.parse({ ...Object(request.params) });
  const scope =
    id !== undefined
      ? await submissionScope(request, db, holder, id)
      : slug !== undefined
        ? await assignmentScope(db, holder, slug)
        : await courseScope(db, holder, course);
  if (!admitted[access].includes(scope.role))
    throw forbidden(`This is for a course's ${admitted[access].join('s and ')}s.`);
  if (scope.role === 'student' && person !== undefined && person !== String(holder.personId)) throw unknown('student');
  return scope;
}

/** A router whose every route checks its caller's access first. */
export function guardedRouter(app: FastifyInstance, db: Database, tag: string): Serve<SubmissionState> {
  return router(app, (request, access) => authorise(db, request, access), tag);
}
