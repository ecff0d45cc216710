// Decides what a mutant's grade says about the grader.
import { type CodeCriterionId, codeCriterionIds, type TaskId } from '../../../core/evidence/evidence.ts';
import { type Grade, topLevel } from '../../../core/grade/grade.ts';
import type { Kind } from './generate.ts';

export type Outcome = 'caught' | 'full marks' | 'same' | 'lost points' | 'review';

export interface Standing {
  /** Null where the level is undecided. */
  levels: Record<CodeCriterionId, number | null>;
  /** The criteria that wait for a person. */
  inReview: CodeCriterionId[];
}

/** `quality` is judged once for the submission, and no fault here is meant to cost it. */
const taskCriteria = codeCriterionIds.filter((id) => id !== 'quality');

const synchronisationFaults = ['shared-race', 'barrier-misuse'];
const riskOfRaces = 2;

/**
 * The `shared-memory` level of a task that the grade does not list there, such as a dot product.
 * The rubric lists such a task only if it lowers the mean. With no reduction or matrix product, that mean is already 0.
 * So the level is the one that its findings would give it in a complete submission.
 */
function unlistedLevel({ findings }: Grade, task: TaskId): number {
  const isAtRisk = findings.some((one) => one.task === task && synchronisationFaults.includes(one.code));
  return isAtRisk ? riskOfRaces : topLevel;
}

export function standingOf(grade: Grade, task: TaskId): Standing {
  const criteria = grade.rubrics.find(({ id }) => id === 'code')?.criteria ?? [];
  const isUnrecognised = grade.tasks.some(({ id, status }) => id === task && status === 'unrecognised');
  const levels = {} as Standing['levels'];
  const inReview: CodeCriterionId[] = [];
  for (const id of codeCriterionIds) {
    const criterion = criteria.find((one) => one.id === id);
    const judged = id === 'quality' ? criterion : criterion?.tasks.find((one) => one.task === task);
    levels[id] = judged ? judged.level : unlistedLevel(grade, task);
    if (isUnrecognised || judged?.needsReview || levels[id] === null) inReview.push(id);
  }
  return { levels, inReview };
}

export function outcomeOf(kind: Kind, mutant: Standing, original: Standing): Outcome {
  const criteria: readonly CodeCriterionId[] = kind === 'harmless' ? codeCriterionIds : taskCriteria;
  if (criteria.some((id) => mutant.inReview.includes(id))) return 'review';
  const isLower = criteria.some((id) => (mutant.levels[id] ?? 0) < (original.levels[id] ?? topLevel));
  if (kind === 'harmless') return isLower ? 'lost points' : 'same';
  return isLower ? 'caught' : 'full marks';
}

export const isMiss = (outcome: Outcome): boolean => outcome !== 'caught' && outcome !== 'same';
