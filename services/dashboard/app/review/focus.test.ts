import { expect, it } from 'vitest';
import { evidenceSchema } from '../../../../core/evidence/evidence.ts';
import { defaultRubric } from '../../../../core/rubric/rubric.ts';
import { score } from '../../../../core/scoring/score.ts';
import { captured } from '../../../../test/support/captured-tools.ts';
import { firstCriterion, tasksToSet } from './focus.ts';

const evidence = evidenceSchema.parse(JSON.parse(captured('evidence/model.json')));
const solutions = evidence.solutions.filter(({ task }) => task === 'vector-add' || task === 'gemm');
const grade = score({ ...evidence, solutions, unaccounted: [] }, defaultRubric, [], 'en');

it('opens on the code where there is no report, though only the estimate needs review', () => {
  expect(firstCriterion(grade, undefined)?.id).toBe('correctness');
  expect(firstCriterion(grade, { rubric: 'code', criterion: null })?.id).toBe('correctness');
});

it('sets a level for the task in focus, or for those handed in, and never for the missing ones', () => {
  const launch = firstCriterion(grade, { rubric: 'code', criterion: 'launch' });
  expect(launch && tasksToSet(launch, 'gemm')).toEqual(['gemm']);
  expect(launch && tasksToSet(launch, 'every')).toEqual(['vector-add', 'gemm']);
  expect(launch && tasksToSet(launch, undefined)).toEqual([]);
});
