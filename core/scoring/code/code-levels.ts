import type { Fact } from '../../evidence/evidence.ts';
import { topLevel } from '../../grade/grade.ts';
import { fact } from '../../messages/findings/fact.ts';
import type { Rubric } from '../../rubric/rubric-schema.ts';
import { atLevel, capOf, cappedBy, doubted, type Judgement, lowestOf } from '../sheets/judgement.ts';
import { type AssessedSolution, neverRan, whyNotMeasured } from './assessed-solution.ts';

export const taskCriterionIds = ['correctness', 'launch', 'memory', 'shared-memory'] as const;
export type TaskCriterionId = (typeof taskCriterionIds)[number];

const fatalFindings = {
  'invalid-pointer': 1,
  'build-failed': 1,
  'host-crash': 1,
  'kernel-crash': 1,
  'launch-failed': 1,
  timeout: 1,
};

/** A kernel that never ran gets level 1, with whatever kept it from running as the cause. */
export const judgeNeverRan = (solution: AssessedSolution): Judgement =>
  lowestOf(atLevel(1), cappedBy(solution.facts, fatalFindings));

const isShufflesOnly = ({ code, variant }: Fact) => code === 'no-shared-memory' && variant === 'shuffles-only';

export function judgeSolution(solution: AssessedSolution, criterion: TaskCriterionId, rubric: Rubric): Judgement {
  const doubts = doubted(solution.doubts.filter((doubt) => doubt.criterion === criterion));
  if (neverRan(solution)) return lowestOf(judgeNeverRan(solution), doubts);

  const { caps, statusCaps } = rubric.code.criteria[criterion];
  const seen = lowestOf(cappedBy(solution.facts, caps), atLevel(statusCaps[solution.status] ?? topLevel));
  const couldBeLower = solution.launch === null || solution.inconclusive.some((kind) => capOf(kind, caps) < seen.best);
  const open = couldBeLower ? [{ undecided: true, why: whyNotMeasured(solution) }] : [];
  const debatable = seen.causes
    .filter((cause) => isShufflesOnly(cause.fact))
    .map((cause) => ({ undecided: false, why: fact('instructor-decides/shuffles-only', cause.fact) }));
  return lowestOf(seen, doubts, doubted([...open, ...debatable]));
}

/** Judges a task that need not use shared memory, where a wrong result or a failed build is not a misuse of it. */
export function judgeSharedMemoryMisuse(solution: AssessedSolution, rubric: Rubric): Judgement {
  const facts = solution.facts.filter(({ code }) => code !== 'wrong-result');
  const doubts = solution.launch?.usesSharedMemory
    ? solution.doubts.filter(({ criterion }) => criterion === 'shared-memory')
    : [];
  return { ...cappedBy(facts, rubric.code.criteria['shared-memory'].caps), reasons: doubts.map(({ why }) => why) };
}
