import type { Transaction } from '../storage/database.ts';

/** Makes changes to a course's settings, roster and teams take turns, so that each sees what the last one left. */
export async function lockCourse(tx: Transaction, id: number): Promise<void> {
  await tx.$queryRaw`SELECT 1 FROM "Course" WHERE id = ${id} FOR NO KEY UPDATE`;
}
