import { createHash } from 'node:crypto';
import { Prisma } from './generated/client.ts';

const marker = '/* prepared */';
const names = new Map<string, string>();

/**
 * Names the statements that start with the marker, so that Postgres plans them once per connection: planning is most of
 * a poll's cost. Prisma's own statements stay unnamed, as they vary with list lengths and would pile up.
 */
export function statementName({ sql }: { sql: string }): string {
  if (!sql.startsWith(marker)) return '';
  const name = names.get(sql) ?? createHash('sha256').update(sql).digest('hex').slice(0, 32);
  names.set(sql, name);
  return name;
}

/** An `int[]` whose length is hidden from the planner, which would otherwise replan a prepared statement each time. */
export const idsIn = (ids: number[]): Prisma.Sql => Prisma.sql`(SELECT ${ids}::int[])::int[]`;
