import type { FastifyInstance, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { assignmentScope, courseScope } from '../courses/access.ts';
import type { TokenHolder } from '../http/caller.ts';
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

/** Finds what a path names. Something that belongs to other people is reported as unknown, like something missing. */
function scopeOf(
  db: Database,
  request: FastifyRequest,
  holder: TokenHolder,
  { id, slug, course }: z.infer<typeof paramsSchema>,
): Promise<CourseScope> {
  if (id !== undefined) return submissionScope(request, db, holder, id);
  if (slug !== undefined) return assignmentScope(db, holder, slug);
  return courseScope(db, holder, course);
}

const admitted: Record<'member' | 'staff' | 'instructor', Role[]> = {
  member: ['instructor', 'assistant', 'student'],
  staff: ['instructor', 'assistant'],
  instructor: ['instructor'],
};

/** Refuses a caller whom the route is not for, before the body is read. Otherwise returns what the path names. */
async function authorise(db: Database, request: FastifyRequest, access: Access): Promise<CourseScope | undefined> {
  if (access === 'public') return undefined;
  if (access === 'status-url') {
    if (request.caller.kind !== 'status-url') throw unknown('submission');
    const scope = await submissionScope(request, db, null, request.caller.submissionId);
    if (scope.submission.statusEpoch !== request.caller.epoch) throw unknown('submission');
    return scope;
  }
  const holder = requirePerson(request);
  if (access === 'account') return undefined;

  const params = paramsSchema.parse({ ...Object(request.params) });
  const scope = await scopeOf(db, request, holder, params);
  if (!admitted[access].includes(scope.role)) {
    throw forbidden(`This is for a course's ${admitted[access].join('s and ')}s.`);
  }
  const isAboutAnother = params.person !== undefined && params.person !== String(holder.personId);
  if (scope.role === 'student' && isAboutAnother) throw unknown('student');
  return scope;
}

/** A router whose every route checks its caller's access first. */
export function guardedRouter(app: FastifyInstance, db: Database, tag: string): Serve<SubmissionState> {
  return router(app, (request, access) => authorise(db, request, access), tag);
}
