import { createHash } from 'node:crypto';
import { Prisma } from './generated/client.ts';

const marker = '/* prepared */';
const names = new Map<string, string>();

/**
 * Postgres plans a named statement once for each connection, and planning is most of what a poll costs it. Only those
 * that start with the marker are named: Prisma's own differ with the length of each list, and would pile up.
 */
export function statementName({ sql }: { sql: string }): string {
  if (!sql.startsWith(marker)) return '';
  const name = names.get(sql) ?? createHash('sha256').update(sql).digest('hex').slice(0, 32);
  names.set(sql, name);
  return name;
}

/** An `int[]` whose length the planner cannot see. Otherwise it would plan a prepared statement afresh for each. */
export const idsIn = (ids: number[]): Prisma.Sql => Prisma.sql`(SELECT ${ids}::int[])::int[]`;
