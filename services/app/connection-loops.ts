import { once } from 'node:events';
import type { Hub } from '../connections/context.ts';
import { poll } from '../connections/inbox/poll.ts';
import { takeInNext } from '../connections/inbox/take-in.ts';
import { dispatch } from '../connections/outbox/dispatch.ts';

const restMs = 500;

/** Polls, takes in and sends, each by itself so that a slow LMS holds up no push. Any number of processes may. */
export async function startSync(hub: Hub): Promise<{ close(): Promise<void> }> {
  // Embedded storage has one process, so whoever held a lease is dead.
  if (hub.config.storage.kind === 'embedded') {
    await hub.store.db.parcel.updateMany({ where: { leaseUntil: { not: null } }, data: { leaseUntil: null } });
  }
  let stopped = false;
  const ticker = setInterval(() => hub.bell.emit('work'), restMs);
  async function repeat(step: (hub: Hub) => Promise<boolean>): Promise<void> {
    while (!stopped) {
      const busy = await step(hub).catch((err: unknown) => hub.log.warn({ err }, `could not ${step.name}`));
      if (!busy && !stopped) await once(hub.bell, 'work');
    }
  }
  const running = [poll, takeInNext, dispatch].map(repeat);
  return {
    async close() {
      stopped = true;
      clearInterval(ticker);
      hub.bell.emit('work');
      await Promise.all(running);
    },
  };
}
