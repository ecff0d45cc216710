import { namesIn } from '../courses/names.ts';
import type { Database } from '../storage/database.ts';
import type { Step } from '../storage/generated/enums.ts';
import type { Storage } from '../storage/storage.ts';
import type { QueueState } from './contract.ts';
import { unfinishedStatuses } from './run-status.ts';
import { listWorkers, meanRunSeconds } from './worker-registry.ts';

const mostRunsListed = 100;

/** Counts the unfinished jobs of every course, by the step that they are in or waiting for. */
export async function readBacklog(db: Database): Promise<QueueState['backlog']> {
  const groups = await db.run.groupBy({ by: 'step', _count: true, where: { status: { in: unfinishedStatuses } } });
  const runsAt = (step: Step) => groups.find((group) => group.step === step)?._count ?? 0;
  return {
    checkout: runsAt('checkout'),
    build: runsAt('build'),
    examine: runsAt('examine'),
    report: await db.reportJob.count({ where: { status: 'queued' } }),
    study: await db.study.count({ where: { status: 'queued' } }),
  };
}

async function listUnfinishedRuns(db: Database, courseId: number): Promise<QueueState['runs']> {
  const runs = await db.run.findMany({
    where: { status: { in: unfinishedStatuses }, submission: { assignment: { courseId, deleted: false } } },
    include: { submission: { select: { studentId: true, assignment: { select: { slug: true } } } } },
    orderBy: [{ status: 'desc' }, { turn: 'asc' }, { id: 'asc' }],
    take: mostRunsListed,
  });
  const studentIds = runs.map(({ submission }) => submission.studentId);
  const named = await namesIn(db, courseId, studentIds);
  return runs.map(({ submissionId, submission, status, stage, createdAt }) => ({
    submission: submissionId,
    assignment: submission.assignment.slug,
    student: named(submission.studentId),
    status: status === 'running' ? status : 'queued',
    stage,
    since: createdAt.toISOString(),
  }));
}

export async function readQueueState({ db, queuesConnected }: Storage, courseId: number): Promise<QueueState> {
  const workers = await listWorkers(db);
  return {
    queuesConnected: queuesConnected(),
    backlog: await readBacklog(db),
    meanRunSeconds: await meanRunSeconds(db),
    workers: workers.map((worker) => ({ ...worker, seenAt: worker.seenAt.toISOString() })),
    runs: await listUnfinishedRuns(db, courseId),
  };
}
