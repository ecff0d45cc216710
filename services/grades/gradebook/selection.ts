import { rubricIds } from '../../../core/course/rules.ts';
import type { RubricId } from '../../../core/grade/grade.ts';
import type { AttemptRef, Standing } from '../../../core/grade/standing-schema.ts';
import { Refusal } from '../../http/errors.ts';
import type { Database } from '../../storage/database.ts';
import type { Assignment } from '../../storage/generated/client.ts';
import { readClass } from './gradebook.ts';

/** Every enrolled student's standing in each of these rubrics. */
export async function classStandings(
  db: Database,
  assignment: Assignment,
  rubrics: readonly RubricId[] = rubricIds,
): Promise<(Standing & { rubric: RubricId })[]> {
  return (await readClass(db, assignment)).flatMap((row) => rubrics.map((rubric) => ({ ...row[rubric], rubric })));
}

/** Returns the listed submissions without repeats, or refuses all of them if one is not the assignment's. */
export async function checkListed(db: Database, assignment: Assignment, listed: string[]): Promise<string[]> {
  const where = { assignmentId: assignment.id, id: { in: listed } };
  const known = new Set((await db.submission.findMany({ where, select: { id: true } })).map(({ id }) => id));
  const stranger = listed.find((id) => !known.has(id));
  if (stranger) throw new Refusal(404, 'unknown-submission', `"${assignment.slug}" has no submission ${stranger}.`);
  return [...new Set(listed)];
}

/** The listed submissions, or by default those that count for someone or might count after a review. */
export async function selectSubmissions(db: Database, assignment: Assignment, listed?: string[]): Promise<string[]> {
  if (listed) return checkListed(db, assignment, listed);
  const attempts = (await classStandings(db, assignment)).flatMap(({ counted, review }) => [counted, review]);
  return [...new Set(attempts.flatMap((attempt: AttemptRef | null) => attempt?.submission ?? []))];
}
