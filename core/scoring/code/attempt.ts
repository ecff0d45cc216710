import { type Fact, measurementsSchema, type Solution } from '../../evidence/evidence.ts';
import type { Rubric } from '../../rubric/rubric-schema.ts';
import { deriveFacts, type FactKind, factAt } from './derived-facts.ts';

/** A solution as this rubric sees it: the stages' facts together with those that follow from the thresholds. */
export interface Attempt extends Solution {
  /** Findings that the measurements neither show nor rule out. */
  unsettled: FactKind[];
}

export function toAttempt(solution: Solution, rubric: Rubric): Attempt {
  // NaN fails every comparison, which would read as "no finding". Such measurements count as not taken.
  const measurements = measurementsSchema.safeParse(solution.measurements).data ?? null;
  const { found, unsettled } = deriveFacts({ ...solution, measurements }, rubric);
  // Costs are traced by a fact's identity, and two solutions of one program may share a fact.
  const facts = [...solution.facts.map((fact) => ({ ...fact })), ...found];
  return { ...solution, measurements, facts, unsettled };
}

export const neverRan = (attempt: Attempt): boolean => attempt.launch === null && attempt.status === 'crashed';

export function whyNotMeasured(attempt: Attempt): Fact {
  return attempt.notMeasured ?? factAt(attempt, 'not-measured/figure');
}
