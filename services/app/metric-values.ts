import { unfinishedStatuses } from '../queue/run-status.ts';
import { bulkTurn } from '../queue/turns.ts';
import { listWorkers } from '../queue/worker-registry.ts';
import type { Database } from '../storage/database.ts';
import { Lane, RunStatus, Step, WorkerState } from '../storage/generated/enums.ts';
import { countDeadLetters, letterKinds } from '../submissions/dead-letters/dead-letters.ts';

/** Each has every label that it can have, so that an alert never meets a missing series. */
export type MetricValues = Record<
  'runs' | 'backlog' | 'oldestSeconds' | 'workers' | 'slots' | 'deadLetters' | 'outbox',
  Record<string, number>
>;

function tally(labels: readonly string[], counts: [string, number][]): Record<string, number> {
  const sumOf = (label: string) => counts.reduce((sum, [each, count]) => sum + (each === label ? count : 0), 0);
  return Object.fromEntries(labels.map((label) => [label, sumOf(label)]));
}

const secondsSince = (time: Date | null): number => (time ? Math.max(0, (Date.now() - time.getTime()) / 1000) : 0);

/** The state of the whole service, for monitoring. */
export async function readMetricValues(db: Database): Promise<MetricValues> {
  const unfinished = { status: { in: unfinishedStatuses } };
  const queued = { where: { status: 'queued' } } as const;
  const oldestRun = async (turn: { lt: number } | { gte: number }) =>
    secondsSince(
      (await db.run.aggregate({ where: { ...unfinished, turn }, _min: { createdAt: true } }))._min.createdAt,
    );
  const runs = await db.run.groupBy({ by: 'status', _count: true });
  const steps = await db.run.groupBy({ by: 'step', _count: true, where: unfinished });
  const messages = await db.outboxMessage.groupBy({
    by: 'state',
    where: { state: { in: ['pending', 'failed'] } },
    _count: true,
    _min: { queuedAt: true },
  });
  const inboxItems = await db.inboxItem.aggregate({ where: { state: 'received' }, _min: { receivedAt: true } });
  const workers = (await listWorkers(db)).filter(({ lane }) => lane !== null);
  const letters = await countDeadLetters(db);

  return {
    runs: tally(
      Object.values(RunStatus),
      runs.map(({ status, _count }) => [status, _count]),
    ),
    backlog: {
      ...tally(
        Object.values(Step),
        steps.map(({ step, _count }) => [step, _count]),
      ),
      report: await db.reportJob.count(queued),
      study: await db.study.count(queued),
      batch: await db.batch.count(queued),
    },
    oldestSeconds: {
      run: await oldestRun({ lt: bulkTurn }),
      bulk: await oldestRun({ gte: bulkTurn }),
      parcel: secondsSince(messages.find(({ state }) => state === 'pending')?._min.queuedAt ?? null),
      arrival: secondsSince(inboxItems._min.receivedAt),
    },
    workers: tally(
      [...Object.values(WorkerState), 'silent'],
      workers.map(({ alive, state }) => [alive ? state : 'silent', 1]),
    ),
    slots: tally(
      Object.values(Lane),
      workers.map(({ lane, grades, slots }) => [lane ?? '', grades ? slots : 0]),
    ),
    deadLetters: tally(
      letterKinds,
      letters.map(({ kind, count }) => [kind, count]),
    ),
    outbox: tally(
      ['pending', 'failed'],
      messages.map(({ state, _count }) => [state, _count]),
    ),
  };
}
