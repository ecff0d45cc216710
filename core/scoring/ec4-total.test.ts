import { expect, it } from 'vitest';
import { sampleEvidence } from '../../test/support/sample-evidence.ts';
import { onlyRubric } from '../course/withhold.ts';
import { defaultRubric } from '../rubric/rubric.ts';
import { type Override, score } from './score.ts';

const confirmation: Override = { rubric: 'profiling', criterion: 'occupancy', level: 3, reason: 'Shown in class' };

it('counts only the criteria of an estimate that an instructor has confirmed', () => {
  const totalWith = (overrides: Override[]) => score(sampleEvidence(), defaultRubric, overrides, 'en').ec4;
  expect(totalWith([])).toMatchObject({ points: 40, pointsIfResolved: 61 });
  expect(totalWith([confirmation])).toMatchObject({ points: 45.625, pointsIfResolved: 61 });
  expect(totalWith([{ ...confirmation, task: 'gemm' }]).points).toBe(40);
});

it('leaves the estimate out where the code is withheld too', () => {
  const grade = score(sampleEvidence(), defaultRubric, [], 'en');
  expect(onlyRubric(grade, 'profiling', defaultRubric).ec4).toEqual({
    points: 0,
    pointsIfResolved: 21,
    outOf: 30,
    coursePercent: 0,
  });
});
