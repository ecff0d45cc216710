import { sumBy } from 'es-toolkit';
import type { Evidence, TestResult } from '../../evidence/evidence.ts';
import { withoutFloatNoise } from '../../grade/rounding.ts';
import type { TestsCriterion } from '../../rubric/criterion-schema.ts';
import type { Rubric } from '../../rubric/rubric-schema.ts';
import type { TaskWork } from '../code/task-work.ts';
import { atLevel } from '../sheets/judgement.ts';
import { heldAt, levelBy, needsRegrade, type Verdict } from './rows.ts';

export function judgeTests(criterion: TestsCriterion, works: TaskWork[], evidence: Evidence, rubric: Rubric): Verdict {
  const { only, thresholds } = criterion;
  const isCurrent = (part: 'visibleTests' | 'hiddenTests') => evidence.versions?.[part] === rubric.versions?.[part];
  const areCurrent =
    (only === 'hidden' || isCurrent('visibleTests')) && (only === 'visible' || isCurrent('hiddenTests'));
  const results = (evidence.tests ?? []).filter(({ isHidden }) => only !== (isHidden ? 'visible' : 'hidden'));
  if (!areCurrent || results.length === 0) return needsRegrade();

  const that = (outcome: TestResult['outcome']) => results.filter((result) => result.outcome === outcome);
  const factsOf = (some: TestResult[]) => some.flatMap(({ why }) => why ?? []);
  const levelIfPassed = (some: TestResult[]): number => {
    const percent = (100 * sumBy(some, ({ weight }) => weight)) / sumBy(results, ({ weight }) => weight);
    return levelBy(thresholds, (least) => withoutFloatNoise(percent) >= least).level;
  };
  const isNothingThere = that('failed').length === results.length && works.every(({ status }) => status === 'missing');
  if (isNothingThere) return atLevel(0);

  const best = levelIfPassed([...that('passed'), ...that('undecided')]);
  const decided = best === levelIfPassed(that('passed'));
  const findings = factsOf(that('failed'));
  return { ...heldAt(best, findings), decided, reasons: decided ? [] : factsOf(that('undecided')), findings };
}
