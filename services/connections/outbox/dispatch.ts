import { liveAssignmentIds } from '../../courses/states.ts';
import { gradeSubject } from '../../grades/outbox/record.ts';
import { type OutboxMessage, Prisma } from '../../storage/generated/client.ts';
import { storedFaultSchema } from '../common/kinds.ts';
import { faultOf, isTransient } from '../common/sync-error.ts';
import type { ConnectionContext } from '../context.ts';
import { deliver } from './deliver.ts';

const atOnce = 4;
const leaseMs = 5 * 60_000;
const giveUpAfterMs = 3 * 24 * 60 * 60_000;

/** The wait before the next try, which doubles from two seconds. `chance`, from 0 to 1, adds jitter. */
export const backOffMs = (tries: number, longestMs: number, chance: number): number =>
  Math.min(longestMs, 1000 * 2 ** tries) * (0.5 + chance / 2);

/**
 * Leases some messages that are due. A message waits for earlier ones with the same student and link, including a
 * replaced one that is still being sent. A grade also waits for a rescore, during which it could mix two rubrics.
 * Nothing is sent for an assignment that is a draft, archived or deleted.
 */
function claim({ store: { db } }: ConnectionContext): Promise<OutboxMessage[]> {
  const now = new Date().toISOString();
  const until = new Date(Date.now() + leaseMs).toISOString();
  return db.$transaction(async (tx) => {
    const rows = await tx.$queryRaw<{ id: number }[]>`
      SELECT id FROM "Parcel" p
      WHERE state = 'pending' AND "dueAt" <= ${now}::text::timestamp
        AND ("leaseUntil" IS NULL OR "leaseUntil" <= ${now}::text::timestamp)
        AND "linkId" IN (SELECT id FROM "Link" WHERE "assignmentId" IN (${liveAssignmentIds}))
        AND NOT EXISTS (
          SELECT FROM "Parcel" o WHERE o."linkId" = p."linkId" AND o."personId" = p."personId" AND o.id <> p.id
            AND ((o.id < p.id AND o.state = 'pending') OR o."leaseUntil" > ${now}::text::timestamp))
        AND (subject <> ${gradeSubject} OR coalesce((
          SELECT b.status = 'done' FROM "Batch" b JOIN "Link" l ON l."assignmentId" = b."assignmentId"
          WHERE l.id = p."linkId" AND b.kind = 'rescore' ORDER BY b.id DESC LIMIT 1), true))
      ORDER BY "dueAt", id LIMIT ${atOnce} FOR UPDATE SKIP LOCKED`;
    if (rows.length === 0) return [];
    const where = { id: { in: rows.map(({ id }) => id) } };
    return tx.outboxMessage.updateManyAndReturn({ where, data: { leaseUntil: until, tries: { increment: 1 } } });
  });
}

/** Picks a try's timestamp. Moodle accepts a score only if it is a whole second later than the one that it has. */
async function stamp({ store: { db } }: ConnectionContext, { id, linkId, personId }: OutboxMessage): Promise<Date> {
  const { _max } = await db.outboxMessage.aggregate({ where: { linkId, personId }, _max: { stampedAt: true } });
  const stampedAt = new Date(Math.max(Date.now(), (_max.stampedAt?.getTime() ?? 0) + 1000));
  await db.outboxMessage.updateMany({ where: { id }, data: { stampedAt } });
  return stampedAt;
}

async function tryToDeliver(
  context: ConnectionContext,
  message: OutboxMessage,
): Promise<Prisma.OutboxMessageUpdateManyMutationInput> {
  try {
    await deliver(context, message, await stamp(context, message));
    return { state: 'sent', sentAt: new Date(), fault: Prisma.DbNull };
  } catch (err) {
    const fault = faultOf(err);
    context.log.warn({ err, outboxMessageId: message.id }, 'could not deliver an outbox message');
    if (!isTransient(fault) || Date.now() - message.queuedAt.getTime() > giveUpAfterMs) {
      return { state: 'failed', fault };
    }
    return {
      // An instructor's agreement to replace the LMS's grade lasts through the retries.
      fault: { ...fault, mayReplace: storedFaultSchema.parse(message.fault)?.mayReplace },
      dueAt: new Date(Date.now() + backOffMs(message.tries, context.config.lms.longestWaitMs, Math.random())),
    };
  }
}

/** Sends some of the messages that are due. False if there were none. */
export async function dispatch(context: ConnectionContext): Promise<boolean> {
  const { db } = context.store;
  const messages = await claim(context);
  await Promise.all(
    messages.map(async (message) => {
      const data = await tryToDeliver(context, message);
      await db.$transaction([
        db.outboxMessage.updateMany({ where: { id: message.id, state: 'pending' }, data }),
        db.outboxMessage.updateMany({ where: { id: message.id }, data: { leaseUntil: null } }),
      ]);
    }),
  );
  return messages.length > 0;
}
