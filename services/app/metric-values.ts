import { liveAssignment } from '../courses/states.ts';
import { readBacklog } from '../queue/queue-state.ts';
import { unfinishedStatuses } from '../queue/run-status.ts';
import { bulkTurn } from '../queue/turns.ts';
import { listWorkers } from '../queue/worker-registry.ts';
import type { Database } from '../storage/database.ts';
import type { OutboxState } from '../storage/generated/client.ts';
import { Lane, RunStatus, WorkerState } from '../storage/generated/enums.ts';
import { countDeadLetters, letterKinds } from '../submissions/dead-letters/dead-letters.ts';

/** The gauges' values by label. Every label is always present, so that an alert never meets a missing series. */
export type MetricValues = Record<
  'runs' | 'backlog' | 'oldestSeconds' | 'workers' | 'slots' | 'deadLetters' | 'outbox',
  Record<string, number>
>;

/** A value for each label, including the labels that nothing has. */
function byLabel<Label extends string>(
  labels: readonly Label[],
  countOf: (label: Label) => number,
): Record<string, number> {
  return Object.fromEntries(labels.map((label) => [label, countOf(label)]));
}

const secondsSince = (time: Date | null): number => (time ? Math.max(0, (Date.now() - time.getTime()) / 1000) : 0);

async function oldestRunSeconds(db: Database, turn: { lt: number } | { gte: number }): Promise<number> {
  const { _min } = await db.run.aggregate({
    where: { status: { in: unfinishedStatuses }, turn },
    _min: { createdAt: true },
  });
  return secondsSince(_min.createdAt);
}

/** The state of the whole service, for monitoring. */
export async function readMetricValues(db: Database): Promise<MetricValues> {
  const runs = await db.run.groupBy({ by: 'status', _count: true });
  const outbox = await db.outboxMessage.groupBy({
    by: 'state',
    // Messages that wait for an assignment to be published or restored are not a fault.
    where: { state: { in: ['pending', 'failed'] }, link: { assignment: liveAssignment } },
    _count: true,
    _min: { queuedAt: true },
  });
  const outboxIn = (state: OutboxState) => outbox.find((group) => group.state === state);
  const inbox = await db.inboxItem.aggregate({ where: { state: 'received' }, _min: { receivedAt: true } });
  const workers = (await listWorkers(db)).filter(({ lane }) => lane !== null);
  const workerStates = workers.map(({ alive, state }) => (alive ? state : 'silent'));
  const readySlots = (lane: Lane) =>
    workers.filter((worker) => worker.grades && worker.lane === lane).reduce((sum, { slots }) => sum + slots, 0);
  const letters = await countDeadLetters(db);

  return {
    runs: byLabel(Object.values(RunStatus), (status) => runs.find((group) => group.status === status)?._count ?? 0),
    backlog: { ...(await readBacklog(db)), batch: await db.batch.count({ where: { status: 'queued' } }) },
    oldestSeconds: {
      run: await oldestRunSeconds(db, { lt: bulkTurn }),
      bulk: await oldestRunSeconds(db, { gte: bulkTurn }),
      // The published labels for an outbox message and an inbox item are `parcel` and `arrival`.
      parcel: secondsSince(outboxIn('pending')?._min.queuedAt ?? null),
      arrival: secondsSince(inbox._min.receivedAt),
    },
    workers: byLabel(
      [...Object.values(WorkerState), 'silent'],
      (state) => workerStates.filter((each) => each === state).length,
    ),
    slots: byLabel(Object.values(Lane), readySlots),
    deadLetters: byLabel(letterKinds, (kind) => letters.find((group) => group.kind === kind)?.count ?? 0),
    outbox: byLabel(['pending', 'failed'], (state) => outboxIn(state)?._count ?? 0),
  };
}
