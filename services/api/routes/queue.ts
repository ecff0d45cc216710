import type { FastifyRequest } from 'fastify';
import { checkoutMessage } from '../../../core/messages/service/checkout.ts';
import { type DeadLetter, listDeadLetters, retryDeadLetter } from '../../store/dead-letters.ts';
import { namesIn } from '../../store/people.ts';
import { unfinishedStatuses } from '../../store/run-status.ts';
import { listWorkers, meanRunSeconds } from '../../store/workers.ts';
import { enqueue } from '../accept.ts';
import type { CourseScope } from '../access.ts';
import type { ApiContext } from '../context.ts';
import * as api from '../contract/queue.ts';
import { langOf, unknown } from '../errors.ts';
import type { Serve } from '../serve-route.ts';

const [mostRunsListed, mostLettersListed] = [100, 500];

export function queueRoutes(serve: Serve, context: ApiContext): void {
  const { store } = context;
  const { db } = store;

  serve(api.getQueue, async ({ scope: { course } }) => {
    const unfinished = { status: { in: unfinishedStatuses } };
    const steps = await db.run.groupBy({ by: 'step', _count: true, where: unfinished });
    const at = (step: string) => steps.find((group) => group.step === step)?._count ?? 0;
    const runs = await db.run.findMany({
      where: { ...unfinished, submission: { assignment: { courseId: course.id } } },
      include: { submission: { select: { studentId: true, assignment: { select: { slug: true } } } } },
      orderBy: [{ status: 'desc' }, { turn: 'asc' }, { id: 'asc' }],
      take: mostRunsListed,
    });
    const named = await namesIn(
      db,
      course.id,
      runs.map(({ submission }) => submission.studentId),
    );
    return {
      queuesConnected: store.queuesConnected(),
      backlog: {
        checkout: at('checkout'),
        build: at('build'),
        examine: at('examine'),
        report: await db.reading.count({ where: { status: 'queued' } }),
        study: await db.study.count({ where: { status: 'queued' } }),
      },
      meanRunSeconds: await meanRunSeconds(db),
      workers: (await listWorkers(db)).map((worker) => ({ ...worker, seenAt: worker.seenAt.toISOString() })),
      runs: runs.map(({ submissionId, submission, status, stage, createdAt }) => ({
        submission: submissionId,
        assignment: submission.assignment.slug,
        student: named(submission.studentId),
        status: status === 'running' ? status : ('queued' as const),
        stage,
        since: createdAt.toISOString(),
      })),
    };
  });

  serve(api.listDeadLetters, async ({ scope: { course }, request }) => {
    const all = await listDeadLetters(db, course.id);
    const listed = all.slice(0, mostLettersListed);
    const named = await namesIn(
      db,
      course.id,
      listed.flatMap(({ studentId }) => studentId ?? []),
    );
    const letters = listed.map(({ submissionId, studentId, failure, failedAt, ...letter }) => ({
      ...letter,
      submission: submissionId,
      student: studentId === null ? null : named(studentId),
      cause: failure.code === 'grader-fault' ? failure.detail : checkoutMessage(failure, langOf(request)),
      failedAt: failedAt.toISOString(),
    }));
    return { total: all.length, letters };
  });

  async function retry(letters: DeadLetter[], { course, personId }: CourseScope, request: FastifyRequest) {
    let retried = 0;
    for (const letter of letters) {
      const jobs = await retryDeadLetter(db, letter, { courseId: course.id, actorId: personId });
      if (!jobs) continue;
      enqueue(context, request, jobs);
      retried++;
    }
    return { retried };
  }

  serve(api.retryDeadLetters, async ({ scope, request }) =>
    retry(await listDeadLetters(db, scope.course.id), scope, request),
  );

  serve(api.retryDeadLetter, async ({ scope, params: { kind, letter: id }, request }) => {
    const letters = await listDeadLetters(db, scope.course.id, { kind, id });
    if (letters.length === 0) throw unknown('dead letter');
    return retry(letters, scope, request);
  });
}
