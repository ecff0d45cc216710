import { describe, expect, it } from 'vitest';
import { sampleEvidence, sampleFact, sampleSolution } from '../../../test/support/sample-evidence.ts';
import type { Evidence, Fact } from '../../evidence/evidence.ts';
import type { Extent } from '../../evidence/tidiness.ts';
import type { CriterionGrade } from '../../grade/grade.ts';
import { defaultRubric, defaultRubricText, parseRubric } from '../../rubric/rubric.ts';
import { type Override, score } from '../score.ts';

function qualityOf(
  changes: Partial<Evidence>,
  overrides: Override[] = [],
  rubric = defaultRubric,
): CriterionGrade | undefined {
  const [code] = score(sampleEvidence([], changes), rubric, overrides, 'en').rubrics;
  return code?.criteria.find(({ id }) => id === 'quality');
}
const untidy = (key: string, extent: Extent): Fact => sampleFact(key, { extent });

describe('untidy code', () => {
  it.each<[string, number]>([
    ['cryptic-names', 2],
    ['unstructured/crammed', 2],
    ['unstructured/unindented', 2],
    ['unstructured/long-function', 3],
    ['pasted-code', 3],
    ['dead-code/unused', 3],
  ])('%s leaves level %i only where it is widespread', (key, level) => {
    expect(qualityOf({ facts: [untidy(key, 'widespread')] })).toMatchObject({ level, needsReview: false });
    expect(qualityOf({ facts: [untidy(key, 'borderline')] })).toMatchObject({ points: 15, needsReview: true });
    expect(qualityOf({ facts: [untidy(key, 'isolated')] })).toMatchObject({ points: 15, needsReview: false });
  });

  it('asks nobody about a borderline finding that could not lower the level', () => {
    const facts = [untidy('dead-code/unused', 'borderline'), sampleFact('no-event-timing')];
    expect(qualityOf({ facts })).toMatchObject({ level: 3, needsReview: false });
  });

  it('asks a person under a rubric file that does not list the finding, and nobody under one that waives it', () => {
    const under = (line: string): CriterionGrade | undefined => {
      const rubric = parseRubric(defaultRubricText.replace('cryptic-names: 2', line));
      return qualityOf({ facts: [untidy('cryptic-names', 'widespread')] }, [], rubric);
    };
    expect(under('')).toMatchObject({ points: 15, needsReview: true });
    expect(under('cryptic-names: 4')).toMatchObject({ points: 15, needsReview: false });
  });
});

describe('the share of the tasks', () => {
  const oneTask = { solutions: [sampleSolution('gemm')] };
  const withMystery = {
    ...oneTask,
    unaccounted: [{ kernel: 'k', resembles: [], why: sampleFact('unrecognised/no-match') }],
  };
  const override = (changes: Partial<Override>): Override => ({
    rubric: 'code',
    criterion: 'correctness',
    level: 4,
    reason: 'Read it',
    ...changes,
  });

  it('follows their weights, and says so', () => {
    expect(qualityOf(oneTask)).toMatchObject({ level: 4, points: 3.75, pointsIfResolved: 3.75, needsReview: false });
    expect(qualityOf(oneTask)?.descriptor).toContain('25 % of the work');
    expect(qualityOf({ solutions: [sampleSolution('vector-add')] })?.points).toBe(1.875);
    expect(qualityOf({ solutions: [] })?.points).toBe(0);
  });

  it('includes a task that is wrong', () => {
    expect(qualityOf({ solutions: [sampleSolution('gemm', { status: 'wrong' })] })?.points).toBe(3.75);
  });

  it('leaves an unrecognised task open', () => {
    expect(qualityOf(withMystery)).toMatchObject({ points: 3.75, pointsIfResolved: 15, needsReview: true });
  });

  it("follows the instructor's word on each task", () => {
    const absent = (['vector-add', 'dot-product', 'convolution'] as const).map((task) => override({ task, level: 0 }));
    const settled = qualityOf(withMystery, [...absent, override({ task: 'reduction' })]);
    expect(settled).toMatchObject({ points: 7.5, pointsIfResolved: 7.5, needsReview: false });
  });

  it('is closed by a level for quality itself, which earns nothing for missing tasks', () => {
    const level = [override({ criterion: 'quality', level: 2 })];
    expect(qualityOf(withMystery, level)).toMatchObject({ points: 7.5, pointsIfResolved: 7.5, needsReview: false });
    expect(qualityOf(oneTask, level)?.points).toBe(1.875);
  });
});
