import { setTimeout as sleep } from 'node:timers/promises';
import type { Prisma, PrismaClient } from './generated/client.ts';

export type Database = PrismaClient;
export type Transaction = Prisma.TransactionClient;

/** Embedded storage has one session, so in a burst a transaction waits longer than Prisma allows by default. */
export const transactionOptions = { maxWait: 30_000, timeout: 30_000 };

const probeMs = 5000;

/** Pings the database with a time limit, because one that is cut off never answers and a probe must. */
export function isReachable(db: Database): Promise<boolean> {
  const answered = db.$queryRaw`SELECT 1`.then(
    () => true,
    () => false,
  );
  return Promise.race([answered, sleep(probeMs, false, { ref: false })]);
}

/** Serialises all changes to these people's grades. Locks are taken by rising id, to avoid deadlocks. */
export async function lockPeople(tx: Transaction, ids: number[]): Promise<void> {
  await tx.$queryRaw`SELECT 1 FROM "Person" WHERE id = ANY(${ids}::int[]) ORDER BY id FOR NO KEY UPDATE`;
}

/** Serialises everything that adds a run, a report or a grade to a submission, by locking its authors. */
export async function lockSubmission(tx: Transaction, id: string): Promise<void> {
  await tx.$queryRaw`
    SELECT 1 FROM "Person" WHERE id IN (SELECT "personId" FROM "Authorship" WHERE "submissionId" = ${id}::uuid)
    ORDER BY id FOR NO KEY UPDATE`;
}
