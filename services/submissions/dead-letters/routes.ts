import type { FastifyRequest } from 'fastify';
import type { ApiContext } from '../../http/context.ts';
import { enqueue } from '../../http/context.ts';
import { langOf, unknown } from '../../http/errors.ts';
import type { Serve } from '../../http/router.ts';
import type { CourseScope } from '../../http/scope.ts';
import * as api from './contract.ts';
import { type DeadLetter, listDeadLetters, retryDeadLetters, viewDeadLetters } from './dead-letters.ts';

export function deadLetterRoutes(serve: Serve, context: ApiContext): void {
  const { db } = context.store;

  async function retry(letters: DeadLetter[], scope: CourseScope, request: FastifyRequest) {
    return { retried: await retryDeadLetters(db, letters, scope, (jobs) => enqueue(context, request, jobs)) };
  }

  serve(api.listDeadLetters, ({ scope, request }) => viewDeadLetters(db, scope.course.id, langOf(request)));

  serve(api.retryDeadLetters, async ({ scope, request }) =>
    retry(await listDeadLetters(db, scope.course.id), scope, request),
  );

  serve(api.retryDeadLetter, async ({ scope, params, request }) => {
    const letters = await listDeadLetters(db, scope.course.id, { kind: params.kind, id: params.letter });
    if (letters.length === 0) throw unknown('dead letter');
    return retry(letters, scope, request);
  });
}
