import { loginOf } from '../accounts/people.ts';
import type { Transaction } from '../storage/database.ts';

export interface NamedPerson {
  id: number;
  login: string;
  name: string | null;
}

/** Loads these people's names from one course's roster, and returns a function that looks them up by id. */
export async function namesIn(tx: Transaction, courseId: number, ids: number[]): Promise<(id: number) => NamedPerson> {
  const rows = await tx.$queryRaw<{ id: number; externalId: string | null; name: string | null }[]>`
    SELECT p.id, p."externalId", e.name FROM "Person" p
    LEFT JOIN "Enrolment" e ON e."personId" = p.id AND e."courseId" = ${courseId}
    WHERE p.id = ANY(${[...new Set(ids)]}::int[])`;
  const named = new Map(rows.map((row) => [row.id, { id: row.id, login: loginOf(row), name: row.name }]));
  return (id) => {
    const found = named.get(id);
    if (!found) throw new Error(`Person ${id} was not looked up`);
    return found;
  };
}
