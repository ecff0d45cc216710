import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import type { Evidence } from '../../core/evidence/evidence.ts';
import { packageRoot } from '../../workers/system/package-root.ts';
import { cpuGrader } from '../support/cpu-grader.ts';
import { evidenceOf } from '../support/grade-folder.ts';

let evidence: Evidence;
beforeAll(async () => {
  evidence = await evidenceOf(await cpuGrader(), join(packageRoot, 'test/lane/forms'), 'test');
});

const ofTheHost = /unchecked-call|device-leak|no-self-check/;
const filters = ['pitched', 'unpadded', 'oblong', 'scaled', 'saturated', 'gradient', 'middle', 'full', 'alongRows'];

it.each([
  ...filters.map((kernel) => [kernel, 'convolution', []]),
  ['computed', 'convolution', ['weights-inferred']],
  ['computedBytes', 'convolution', ['weights-inferred']],
  ...['leading', 'leadingLikeASize', 'unpaddedProduct', 'partlyPadded'].map((kernel) => [kernel, 'gemm', []]),
  ['both', 'vector-add', []],
  ['both', 'dot-product', []],
  ['fours', 'vector-add', []],
])('finds no fault in %s as %s', (kernel, task, doubts) => {
  const solution = evidence.solutions.find((one) => one.kernel === kernel && one.task === task);
  expect(solution?.status).toBe('correct');
  expect(solution.facts.filter(({ code }) => !ofTheHost.test(code))).toEqual([]);
  expect(solution.doubts.map(({ why }) => why.code)).toEqual(doubts);
});

it('leaves to a person a convention that is also a common fault, when no check vouches for it', () => {
  expect(evidence.unaccounted.map(({ kernel }) => kernel)).toEqual(['cornered', 'scanEachBlock']);
});
