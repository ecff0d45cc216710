import type { RubricRules } from '../../core/course/rules.ts';
import { type Total, totalOf } from '../../core/course/total.ts';
import type { RubricId } from '../../core/grade/grade.ts';
import { withoutFloatNoise } from '../../core/grade/rounding.ts';
import type { Counted, Standing } from '../../core/grade/standing-schema.ts';
import { rubricOf, rulesOf } from '../courses/assignments/assignment-rules.ts';
import type { Database, Transaction } from '../storage/database.ts';
import type { Assignment } from '../storage/generated/client.ts';
import { readOwnStandings } from './stored-standings.ts';

export interface Released extends Counted {
  /** `points` on the scale of the rubric's gradebook column. */
  columnPoints: number;
  columnOutOf: number;
}

export function releasedIn({ state, counted }: Standing, { columnOutOf }: RubricRules): Released | null {
  if (state !== 'released' || !counted) return null;
  return { ...counted, columnPoints: withoutFloatNoise((counted.points * columnOutOf) / 100), columnOutOf };
}

/**
 * A student's released grade in each rubric after penalties, and the total once both are released. Null means that
 * nothing may be sent, and is never a 0. `gradesMayHaveChanged` is called whenever this answer may change.
 */
export async function releasedGrades(
  tx: Transaction,
  assignment: Assignment,
  personId: number,
): Promise<Record<RubricId, Released | null> & { total: Total | null }> {
  const standings = await readOwnStandings(tx, assignment.id, personId);
  const rules = rulesOf(assignment);
  const other = await tx.otherMark.findFirst({ where: { assignmentId: assignment.id, personId } });
  const total = totalOf(standings, other?.points ?? null, await rubricOf(tx, assignment.id));
  return {
    code: releasedIn(standings.code, rules.code),
    profiling: releasedIn(standings.profiling, rules.profiling),
    total: total?.released ? total : null,
  };
}

/** Whether some of an assignment's grades may still be under an earlier rubric. */
export async function isRescoreUnfinished(db: Database, assignmentId: number): Promise<boolean> {
  const latest = await db.batch.findFirst({ where: { assignmentId, kind: 'rescore' }, orderBy: { id: 'desc' } });
  return latest !== null && latest.status !== 'done';
}
