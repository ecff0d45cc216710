import { once } from 'node:events';
import type { ConnectionContext } from '../connections/context.ts';
import { poll } from '../connections/inbox/poll.ts';
import { takeInNext } from '../connections/inbox/take-in.ts';
import { dispatch } from '../connections/outbox/dispatch.ts';

const restMs = 500;

/**
 * Starts three loops: polling each LMS, processing the inbox and sending the outbox. They are separate so that a slow
 * LMS does not delay pushes. Any number of processes may run them at once.
 */
export async function startSync(context: ConnectionContext): Promise<{ close(): Promise<void> }> {
  // Embedded storage has only this process, so any lease on an outbox message was left by a dead one.
  if (context.config.storage.kind === 'embedded') {
    await context.store.db.outboxMessage.updateMany({
      where: { leaseUntil: { not: null } },
      data: { leaseUntil: null },
    });
  }
  let stopped = false;
  const ticker = setInterval(() => context.wakeUp.emit('work'), restMs);
  async function repeat(step: (context: ConnectionContext) => Promise<boolean>): Promise<void> {
    while (!stopped) {
      const busy = await step(context).catch((err: unknown) => context.log.warn({ err }, `could not ${step.name}`));
      if (!busy && !stopped) await once(context.wakeUp, 'work');
    }
  }
  const running = [poll, takeInNext, dispatch].map(repeat);
  return {
    async close() {
      stopped = true;
      clearInterval(ticker);
      context.wakeUp.emit('work');
      await Promise.all(running);
    },
  };
}
