import { Prisma } from '../storage/generated/client.ts';
import type { ConnectionContext } from './context.ts';

/** Makes outbox messages due at once, except those that were superseded or withdrawn. Returns how many. */
export async function resend(
  { store: { db }, wakeUp }: ConnectionContext,
  where: Prisma.OutboxMessageWhereInput,
): Promise<number> {
  const now = new Date();
  const { count } = await db.outboxMessage.updateMany({
    where: { AND: [where, { state: { in: ['pending', 'failed', 'sent'] } }] },
    data: { state: 'pending', dueAt: now, queuedAt: now, tries: 0, fault: Prisma.DbNull },
  });
  wakeUp.emit('work');
  return count;
}
