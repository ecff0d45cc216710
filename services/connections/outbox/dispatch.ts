import { gradeSubject } from '../../grades/outbox/record.ts';
import { type Parcel, Prisma } from '../../storage/generated/client.ts';
import { faultOf, mayPass } from '../common/sync-error.ts';
import type { Hub } from '../context.ts';
import { deliver } from './deliver.ts';

const [atOnce, leaseMs, patienceMs] = [4, 5 * 60_000, 3 * 24 * 60 * 60_000];

/** Doubles from two seconds. `chance`, from 0 to 1, spreads out parcels that failed together. */
export const backOffMs = (tries: number, longestMs: number, chance: number): number =>
  Math.min(longestMs, 1000 * 2 ** tries) * (0.5 + chance / 2);

/**
 * A parcel waits for the earlier ones of its student and link, and for one that was replaced while on its way. A grade
 * also waits for a rescore, during which it could mix two rubrics.
 */
function claim({ store: { db } }: Hub): Promise<Parcel[]> {
  const [now, until] = [new Date().toISOString(), new Date(Date.now() + leaseMs).toISOString()];
  return db.$transaction(async (tx) => {
    const rows = await tx.$queryRaw<{ id: number }[]>`
      SELECT id FROM "Parcel" p
      WHERE state = 'pending' AND "dueAt" <= ${now}::text::timestamp
        AND ("leaseUntil" IS NULL OR "leaseUntil" <= ${now}::text::timestamp)
        AND NOT EXISTS (
          SELECT FROM "Parcel" o WHERE o."linkId" = p."linkId" AND o."personId" = p."personId" AND o.id <> p.id
            AND ((o.id < p.id AND o.state = 'pending') OR o."leaseUntil" > ${now}::text::timestamp))
        AND (subject <> ${gradeSubject} OR coalesce((
          SELECT b.status = 'done' FROM "Batch" b JOIN "Link" l ON l."assignmentId" = b."assignmentId"
          WHERE l.id = p."linkId" AND b.kind = 'rescore' ORDER BY b.id DESC LIMIT 1), true))
      ORDER BY "dueAt", id LIMIT ${atOnce} FOR UPDATE SKIP LOCKED`;
    if (rows.length === 0) return [];
    const where = { id: { in: rows.map(({ id }) => id) } };
    return tx.parcel.updateManyAndReturn({ where, data: { leaseUntil: until, tries: { increment: 1 } } });
  });
}

/** Moodle takes a score only if it is a whole second later than the one that it has. */
async function stamp({ store: { db } }: Hub, { id, linkId, personId }: Parcel): Promise<Date> {
  const { _max } = await db.parcel.aggregate({ where: { linkId, personId }, _max: { stampedAt: true } });
  const stampedAt = new Date(Math.max(Date.now(), (_max.stampedAt?.getTime() ?? 0) + 1000));
  await db.parcel.updateMany({ where: { id }, data: { stampedAt } });
  return stampedAt;
}

async function attempt(hub: Hub, parcel: Parcel): Promise<Prisma.ParcelUpdateManyMutationInput> {
  try {
    await deliver(hub, parcel, await stamp(hub, parcel));
    return { state: 'sent', sentAt: new Date(), fault: Prisma.DbNull };
  } catch (err) {
    const fault = faultOf(err);
    hub.log.warn({ err, parcelId: parcel.id }, 'could not deliver a parcel');
    if (!mayPass(fault) || Date.now() - parcel.queuedAt.getTime() > patienceMs) return { state: 'failed', fault };
    return {
      fault,
      dueAt: new Date(Date.now() + backOffMs(parcel.tries, hub.config.lms.longestWaitMs, Math.random())),
    };
  }
}

/** Sends some of what is due. False if nothing was. */
export async function dispatch(hub: Hub): Promise<boolean> {
  const { db } = hub.store;
  const parcels = await claim(hub);
  await Promise.all(
    parcels.map(async (parcel) => {
      const data = await attempt(hub, parcel);
      await db.$transaction([
        db.parcel.updateMany({ where: { id: parcel.id, state: 'pending' }, data }),
        db.parcel.updateMany({ where: { id: parcel.id }, data: { leaseUntil: null } }),
      ]);
    }),
  );
  return parcels.length > 0;
}
