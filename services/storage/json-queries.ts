import type { Transaction } from './database.ts';
import { Prisma } from './generated/client.ts';

/** An SQL expression, and the type that its value has as JSON. */
export interface Question<Answer> {
  sql: Prisma.Sql;
  readonly answer?: Answer;
}

type Answers<Questions> = { [Key in keyof Questions]: Questions[Key] extends Question<infer Answer> ? Answer : never };

/** The rows of a query, in its order. */
export const rowsOf = <Row>(query: Prisma.Sql): Question<Row[]> => ({
  sql: Prisma.sql`ARRAY(SELECT to_json(found) FROM (${query}) found)`,
});

/** Answers them all from one snapshot and in one statement, since a rush of submissions pays for each statement. */
export async function ask<Questions extends Question<unknown>[]>(
  tx: Transaction,
  ...questions: Questions
): Promise<Answers<Questions>> {
  const [row] = await tx.$queryRaw<[{ answers: string }]>`/* prepared */
    SELECT json_build_array(${Prisma.join(questions.map(({ sql }) => sql))})::text AS answers`;
  return JSON.parse(row.answers);
}
