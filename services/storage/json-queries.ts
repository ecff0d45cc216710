import type { Transaction } from './database.ts';
import { Prisma } from './generated/client.ts';

/** An SQL expression whose value, as JSON, has the type `Result`. The `result` field exists only to carry that type. */
export interface JsonQuery<Result> {
  sql: Prisma.Sql;
  readonly result?: Result;
}

type Results<Queries> = { [Key in keyof Queries]: Queries[Key] extends JsonQuery<infer Result> ? Result : never };

/** The rows of a query, in its order. */
export const rowsOf = <Row>(query: Prisma.Sql): JsonQuery<Row[]> => ({
  sql: Prisma.sql`ARRAY(SELECT to_json(found) FROM (${query}) found)`,
});

/** Runs several queries in one statement. They share one snapshot, and a rush of submissions saves round trips. */
export async function queryTogether<Queries extends JsonQuery<unknown>[]>(
  tx: Transaction,
  ...queries: Queries
): Promise<Results<Queries>> {
  const [row] = await tx.$queryRaw<[{ answers: string }]>`/* prepared */
    SELECT json_build_array(${Prisma.join(queries.map(({ sql }) => sql))})::text AS answers`;
  return JSON.parse(row.answers);
}
