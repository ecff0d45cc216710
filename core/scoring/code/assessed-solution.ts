import { type Fact, measurementsSchema, type Solution } from '../../evidence/evidence.ts';
import { statusOf } from '../../evidence/status.ts';
import { type FindingRef, withoutDismissed } from '../../grade/dismissal.ts';
import { fact } from '../../messages/findings/fact.ts';
import type { Rubric } from '../../rubric/rubric-schema.ts';
import { deriveFacts, type FactKind } from './derived-facts.ts';

/** A solution as this rubric sees it: the stages' facts together with those that follow from the thresholds. */
export interface AssessedSolution extends Solution {
  /** Findings that the measurements neither show nor rule out. */
  inconclusive: FactKind[];
}

export function assessSolution(solution: Solution, rubric: Rubric): AssessedSolution {
  // Measurements that hold NaN count as not taken, because NaN fails every comparison and would pass as faultless.
  const measurements = measurementsSchema.safeParse(solution.measurements).data ?? null;
  const { found, inconclusive } = deriveFacts({ ...solution, measurements }, rubric);
  // The facts are copied because lost points are traced to a fact object, and two solutions may share one.
  const facts = [...solution.facts.map((shared) => ({ ...shared })), ...found];
  return { ...solution, measurements, facts, inconclusive };
}

/** A solution without the findings that a reviewer dismissed. Those of a kernel that never ran are all that we know of it. */
export function afterDismissals(solution: AssessedSolution, dismissed: readonly FindingRef[]): AssessedSolution {
  const facts = withoutDismissed(solution.facts, solution.task, dismissed);
  if (facts.length === solution.facts.length || neverRan(solution)) return solution;
  const status = statusOf(facts) === statusOf(solution.facts) ? solution.status : statusOf(facts);
  return { ...solution, facts, status };
}

export const neverRan = (solution: AssessedSolution): boolean =>
  solution.launch === null && solution.status === 'crashed';

export function whyNotMeasured(solution: AssessedSolution): Fact {
  return solution.notMeasured ?? fact('not-measured/figure', solution);
}
