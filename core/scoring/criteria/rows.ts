import { type Fact, nowhere } from '../../evidence/evidence.ts';
import { topLevel } from '../../grade/grade.ts';
import { fact } from '../../messages/findings/fact.ts';
import { descriptors } from '../../messages/grade/descriptors.ts';
import type { LevelThresholds } from '../../rubric/criterion-schema.ts';
import { type Rubric, weightOf } from '../../rubric/rubric-schema.ts';
import { type AssessedSolution, neverRan } from '../code/assessed-solution.ts';
import { descriptorForNeverRan } from '../code/code-descriptors.ts';
import { judgeNeverRan } from '../code/code-levels.ts';
import { judgeWork, type TaskWork } from '../code/task-work.ts';
import { atLevel, cappedBy, doubted, type Judgement, lowestOf } from '../sheets/judgement.ts';
import type { Row } from '../sheets/sheet.ts';

/** A judgement with the words and the findings that go with it. */
export type Verdict = Judgement & Pick<Row, 'descriptor' | 'findings'>;

export const undecided = (why: Fact): Judgement => doubted([{ undecided: true, why }]);
export const inDoubt = (reasons: Fact[]): Judgement => doubted(reasons.map((why) => ({ undecided: false, why })));
export const needsRegrade = (): Judgement => undecided(fact('needs-regrade/criterion', nowhere));

export const heldAt = (level: number, findings: Fact[]): Judgement => ({
  ...atLevel(level),
  causes: level < topLevel ? findings.map((finding) => ({ fact: finding, cap: level })) : [],
});

/** The highest level whose threshold is met, and the threshold of the next one up. */
export function levelBy(
  thresholds: LevelThresholds,
  meets: (threshold: number) => boolean,
): { level: number; target: number } {
  let target = thresholds[4];
  for (const level of [4, 3, 2] as const) {
    const threshold = thresholds[level];
    if (threshold === undefined) continue;
    if (meets(threshold)) return { level, target };
    target = threshold;
  }
  return { level: 1, target };
}

const spoilsResult = {
  'wrong-result': 1,
  'imprecise-result': 1,
  'kernel-crash': 1,
  'launch-failed': 1,
  'timeout/kernel': 1,
};

/** A kernel that skips its work would have the best figures of all, so they count only with a right result. */
export const withoutRightResult = ({ facts }: AssessedSolution): Verdict => ({
  ...lowestOf(atLevel(1), cappedBy(facts, spoilsResult)),
  descriptor: descriptors.needsRightResult,
});

/** A row for each task, in which `judge` sees only a graded kernel that has run. */
export function taskRows(works: TaskWork[], rubric: Rubric, judge: (graded: AssessedSolution) => Verdict): Row[] {
  const verdictOn = (graded: AssessedSolution): Verdict =>
    neverRan(graded) ? { ...judgeNeverRan(graded), descriptor: descriptorForNeverRan(graded) } : judge(graded);
  return works.map((work) => {
    const verdict = work.graded && verdictOn(work.graded);
    const judgement = judgeWork(work, topLevel, (graded) => verdict ?? verdictOn(graded));
    return { ...verdict, ...judgement, task: work.id, weight: weightOf(rubric, work.id), optional: false };
  });
}

/** Undecided until an override sets the level. */
export const byHand = (): Judgement => undecided(fact('instructor-decides/by-hand', nowhere));
