import type { RubricId } from '../../core/grade/grade.ts';
import { nothingHandedIn, type Standing, standingSchema } from '../../core/grade/standing-schema.ts';
import type { Transaction } from '../storage/database.ts';

export type Standings = Record<RubricId, Standing>;

export const noStandings: Standings = { code: nothingHandedIn, profiling: nothingHandedIn };

/** A person's stored standings. Someone whose standings were never computed has handed nothing in. */
export async function readOwnStandings(tx: Transaction, assignmentId: number, personId: number): Promise<Standings> {
  const rows = await tx.standing.findMany({ where: { assignmentId, personId }, select: { rubric: true, body: true } });
  const standings = { ...noStandings };
  for (const { rubric, body } of rows) standings[rubric] = standingSchema.parse(body);
  return standings;
}
