import type { FastifyInstance, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { assignmentScope, courseScope } from '../courses/access.ts';
import { isOutOfSight, lifecyclesIn } from '../courses/sight.ts';
import { requireWritable } from '../courses/states.ts';
import type { TokenHolder } from '../http/caller.ts';
import { requirePerson } from '../http/caller.ts';
import { forbidden, type Refusal, unknown, unknownAssignment } from '../http/errors.ts';
import type { Route } from '../http/route.ts';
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

function unknownThing({ id, slug }: z.infer<typeof paramsSchema>): Refusal {
  if (id !== undefined) return unknown('submission');
  return slug === undefined ? unknown('course') : unknownAssignment(slug);
}

const admitted: Record<'member' | 'staff' | 'instructor', Role[]> = {
  member: ['instructor', 'assistant', 'student'],
  staff: ['instructor', 'assistant'],
  instructor: ['instructor'],
};

/** Refuses a caller whom the route is not for, before the body is read. Otherwise returns what the path names. */
async function authorise(
  db: Database,
  request: FastifyRequest,
  { access, worksWhile }: Route,
): Promise<CourseScope | undefined> {
  if (access === 'public') return undefined;
  if (access === 'status-url') {
    if (request.caller.kind !== 'status-url') throw unknown('submission');
    const scope = await submissionScope(request, db, null, request.caller.submissionId);
    if (scope.submission.statusEpoch !== request.caller.epoch || isOutOfSight(scope)) throw unknown('submission');
    return scope;
  }
  const holder = requirePerson(request);
  if (access === 'account') return undefined;

  const params = paramsSchema.parse({ ...Object(request.params) });
  const scope = await scopeOf(db, request, holder, params);
  const mayOpenBin = worksWhile === 'deleted' && scope.role === 'instructor';
  if (isOutOfSight(scope) && !mayOpenBin) throw unknownThing(params);
  if (!admitted[access].includes(scope.role)) {
    throw forbidden(`This is for a course's ${admitted[access].join('s and ')}s.`);
  }
  const isAboutAnother = params.person !== undefined && params.person !== String(holder.personId);
  if (scope.role === 'student' && isAboutAnother) throw unknown('student');
  return scope;
}

/** A router whose every route first checks its caller's access, and changes nothing that is archived. */
export function guardedRouter(app: FastifyInstance, db: Database, tag: string): Serve<SubmissionState> {
  async function guard(request: FastifyRequest, route: Route): Promise<CourseScope | undefined> {
    const scope = await authorise(db, request, route);
    // The scope is set first, so that a refusal is in the course's language.
    request.scope = scope;
    if (scope && route.method !== 'GET' && !route.worksWhile) requireWritable(...lifecyclesIn(scope));
    return scope;
  }
  return router(app, guard, tag);
}
