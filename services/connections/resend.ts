import { Prisma } from '../storage/generated/client.ts';
import type { Hub } from './context.ts';

/** Makes parcels due at once. One that was replaced or withdrawn never is. */
export async function resend({ store: { db }, bell }: Hub, where: Prisma.ParcelWhereInput): Promise<number> {
  const now = new Date();
  const { count } = await db.parcel.updateMany({
    where: { AND: [where, { state: { in: ['pending', 'failed', 'sent'] } }] },
    data: { state: 'pending', dueAt: now, queuedAt: now, tries: 0, fault: Prisma.DbNull },
  });
  bell.emit('work');
  return count;
}
