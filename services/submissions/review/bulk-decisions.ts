import type { RubricId } from '../../../core/grade/grade.ts';
import { checkListed, classStandings, selectSubmissions } from '../../grades/gradebook/selection.ts';
import type { AssignmentScope } from '../../http/scope.ts';
import type { Database } from '../../storage/database.ts';
import type { Assignment } from '../../storage/generated/client.ts';
import { type Accepting, acceptGrade } from './acceptances.ts';
import type { DecisionResult, Outcome } from './contract.ts';
import { askForGpuRerun } from './gpu-reruns.ts';

/** Applies a decision to each item in turn. A submission counts as applied if any of its items was. */
async function applyToEach<Item extends { id: string }>(
  items: Item[],
  apply: (item: Item) => Promise<DecisionResult>,
): Promise<Outcome> {
  const results = new Map<string, DecisionResult>();
  for (const item of items) {
    const result = await apply(item);
    if (results.get(item.id) !== 'done') results.set(item.id, result);
  }
  const outcome: Outcome = { applied: [], skipped: [] };
  for (const [id, result] of results) {
    if (result === 'done') outcome.applied.push(id);
    else outcome.skipped.push({ id, reason: result });
  }
  return outcome;
}

type Acceptable = Accepting & { id: string };

/** Leaves out reports that were not read: their points are no judgement, so each must be accepted by itself. */
async function acceptableInBulk(
  db: Database,
  assignment: Assignment,
  only: RubricId | undefined,
): Promise<Acceptable[]> {
  const standings = await classStandings(db, assignment, only && [only]);
  return standings.flatMap(({ review, rubric }) => {
    if (!review || review.reason === 'unreadable-report' || review.reason === 'grader-fault') return [];
    return { id: review.submission, rubric, report: rubric === 'profiling' ? review.report : undefined };
  });
}

/** Accepts the grades of the listed submissions, or by default those that wait for review. */
export async function acceptGrades(
  db: Database,
  { assignment, personId }: AssignmentScope,
  { submissions, rubric }: { submissions?: string[] | undefined; rubric?: RubricId | undefined },
): Promise<Outcome> {
  const items: Acceptable[] = submissions
    ? (await checkListed(db, assignment, submissions)).map((id) => ({ id, rubric }))
    : await acceptableInBulk(db, assignment, rubric);
  return applyToEach(items, ({ id, ...accepting }) => acceptGrade(db, id, personId, accepting));
}

export async function askForGpuReruns(db: Database, assignment: Assignment, listed?: string[]): Promise<Outcome> {
  const items = (await selectSubmissions(db, assignment, listed)).map((id) => ({ id }));
  return applyToEach(items, ({ id }) => askForGpuRerun(db, id));
}
