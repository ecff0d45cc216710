import type { Fact } from '../../evidence/evidence.ts';
import { topLevel } from '../../grade/grade.ts';
import type { Rubric } from '../../rubric/rubric-schema.ts';
import { atLevel, capOf, cappedBy, doubted, type Judgement, lowestOf } from '../sheets/judgement.ts';
import { type Attempt, neverRan, whyNotMeasured } from './attempt.ts';
import { factAt } from './derived-facts.ts';

export const taskCriterionIds = ['correctness', 'launch', 'memory', 'shared-memory'] as const;
export type TaskCriterionId = (typeof taskCriterionIds)[number];

const stoppers = {
  'invalid-pointer': 1,
  'build-failed': 1,
  'host-crash': 1,
  'kernel-crash': 1,
  'launch-failed': 1,
  timeout: 1,
};

/** Level 1, put down to whatever kept the kernel from running. */
export const judgeNeverRan = (attempt: Attempt): Judgement => lowestOf(atLevel(1), cappedBy(attempt.facts, stoppers));

const isShufflesOnly = ({ code, variant }: Fact) => code === 'no-shared-memory' && variant === 'shuffles-only';

export function judgeAttempt(attempt: Attempt, criterion: TaskCriterionId, rubric: Rubric): Judgement {
  const doubts = doubted(attempt.doubts.filter((doubt) => doubt.criterion === criterion));
  if (neverRan(attempt)) return lowestOf(judgeNeverRan(attempt), doubts);

  const { caps, statusCaps } = rubric.code.criteria[criterion];
  const seen = lowestOf(cappedBy(attempt.facts, caps), atLevel(statusCaps[attempt.status] ?? topLevel));
  const couldBeLower = attempt.launch === null || attempt.unsettled.some((fact) => capOf(fact, caps) < seen.best);
  const open = couldBeLower ? [{ undecided: true, why: whyNotMeasured(attempt) }] : [];
  const debatable = seen.causes
    .filter(({ fact }) => isShufflesOnly(fact))
    .map(({ fact }) => ({ undecided: false, why: factAt(fact, 'instructor-decides/shuffles-only') }));
  return lowestOf(seen, doubts, doubted([...open, ...debatable]));
}

/** For a task that need not use shared memory: a wrong sum or a failed build is no misuse of it. */
export function judgeSharedMemoryMisuse(attempt: Attempt, rubric: Rubric): Judgement {
  const facts = attempt.facts.filter(({ code }) => code !== 'wrong-result');
  const doubts = attempt.launch?.usesSharedMemory
    ? attempt.doubts.filter(({ criterion }) => criterion === 'shared-memory')
    : [];
  return { ...cappedBy(facts, rubric.code.criteria['shared-memory'].caps), reasons: doubts.map(({ why }) => why) };
}
