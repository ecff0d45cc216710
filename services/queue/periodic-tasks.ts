import type { Database } from '../storage/database.ts';

/** True for one caller in each period, among all workers. The clock is the database's, so hosts need not agree. */
export async function claimPeriodicTask(db: Database, name: string, periodMs: number): Promise<boolean> {
  const claimed = await db.$executeRaw`
    INSERT INTO "Duty" (name, "dueAt")
    VALUES (${name}, now() AT TIME ZONE 'UTC' + ${periodMs}::float8 * interval '1 millisecond')
    ON CONFLICT (name) DO UPDATE SET "dueAt" = excluded."dueAt" WHERE "Duty"."dueAt" <= now() AT TIME ZONE 'UTC'`;
  return claimed > 0;
}
