import type { RubricId } from '../../core/grade/grade.ts';
import { nothingHandedIn, type Standing, standingSchema } from '../../core/grade/standing-schema.ts';
import type { Transaction } from '../storage/database.ts';

export type Standings = Record<RubricId, Standing>;

export const noStandings: Standings = { code: nothingHandedIn, profiling: nothingHandedIn };

/** By person. Someone who has never been settled is absent. */
export async function readStandings(
  tx: Transaction,
  assignmentId: number,
  personIds?: number[],
): Promise<Map<number, Standings>> {
  const rows = await tx.standing.findMany({
    where: { assignmentId, ...(personIds && { personId: { in: personIds } }) },
    select: { personId: true, rubric: true, body: true },
  });
  const standings = new Map<number, Standings>();
  for (const { personId, rubric, body } of rows) {
    standings.set(personId, { ...(standings.get(personId) ?? noStandings), [rubric]: standingSchema.parse(body) });
  }
  return standings;
}

export async function readOwnStandings(tx: Transaction, assignmentId: number, personId: number): Promise<Standings> {
  return (await readStandings(tx, assignmentId, [personId])).get(personId) ?? noStandings;
}
