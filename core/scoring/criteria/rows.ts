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

/** A kernel that breaks a rule may be kept for comparison, or may be the one that earns another criterion. */
const doubtsAboutForbidden = ({ findings = [] }: Verdict): Fact[] =>
  findings
    .filter(({ variant }) => variant === 'forbidden')
    .map((use) => fact('instructor-decides/technique', use, { technique: String(use.values.technique) }));

/** A better verdict on another solution replaces this one. If that one is undecided, it only asks for a review. */
function withAlternatives(verdict: Verdict, alternatives: Verdict[]): Verdict {
  const isBetter = (other: Verdict, than: Verdict): boolean =>
    than.decided ? other.best > than.best : other.best === topLevel;
  const best = alternatives.reduce((kept, other) => (other.decided && isBetter(other, kept) ? other : kept), verdict);
  const open = best.decided ? alternatives.filter((other) => isBetter(other, best)) : [];
  const worse = [verdict, ...alternatives].filter((other) => other.best < best.best);
  const doubts = [...open.flatMap(({ reasons }) => reasons), ...worse.flatMap(doubtsAboutForbidden)];
  return { ...best, reasons: [...best.reasons, ...doubts] };
}

/**
 * A row for each task, in which `judge` sees only kernels that have run. The graded kernel is chosen without regard to
 * these criteria, and may be a naive one that is kept for comparison, so the student's other correct ones count too.
 */
export function taskRows(works: TaskWork[], rubric: Rubric, judge: (solution: AssessedSolution) => Verdict): Row[] {
  const verdictOn = (solution: AssessedSolution): Verdict =>
    neverRan(solution) ? { ...judgeNeverRan(solution), descriptor: descriptorForNeverRan(solution) } : judge(solution);
  const counts = ({ status, auxiliary }: AssessedSolution): boolean => status === 'correct' && !auxiliary;
  return works.map((work) => {
    const verdict = work.graded && withAlternatives(verdictOn(work.graded), work.others.filter(counts).map(verdictOn));
    const judgement = judgeWork(work, topLevel, (graded) => verdict ?? verdictOn(graded));
    return { ...verdict, ...judgement, task: work.id, weight: weightOf(rubric, work.id), optional: false };
  });
}

/** Undecided until an override sets the level. */
export const byHand = (): Judgement => undecided(fact('instructor-decides/by-hand', nowhere));
