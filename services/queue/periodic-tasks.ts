import type { Database } from '../storage/database.ts';

/**
 * Returns true for only one caller in each period, across all processes. It uses the database's clock, so the hosts'
 * clocks need not agree.
 */
export async function claimPeriodicTask(db: Database, name: string, periodMs: number): Promise<boolean> {
  const claimed = await db.$executeRaw`
    INSERT INTO "Duty" (name, "dueAt")
    VALUES (${name}, now() AT TIME ZONE 'UTC' + ${periodMs}::float8 * interval '1 millisecond')
    ON CONFLICT (name) DO UPDATE SET "dueAt" = excluded."dueAt" WHERE "Duty"."dueAt" <= now() AT TIME ZONE 'UTC'`;
  return claimed > 0;
}
