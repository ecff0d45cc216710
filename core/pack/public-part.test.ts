import { expect, it } from 'vitest';
import { samplePack } from '../../test/support/sample-pack.ts';
import { builtInPackNames, loadPack } from './load-pack.ts';
import { filesOf, type Pack, parsePack } from './pack.ts';
import { publicPartOf } from './public-part.ts';

const privateFiles = {
  'solution/main.cu': 'canary',
  'tasks/draft.cpp': 'canary',
  'tests/README.md': 'canary',
  'tests/hidden/canary.out': 'canary',
  'tests/hidden/canary.files/data': 'canary',
  'tests/Hidden/other.out': 'canary',
  'tests/scale/hidden/large.out': 'canary',
};
const publicFiles = { 'starter/main.cu': '', 'tests/a.out': '1', 'tests/a.in': '2', 'tests/a.files/data': '3' };
const pointsOf = ({ rubric }: Pack) => Object.entries(rubric.code.criteria).map(([id, { points }]) => [id, points]);

it('keeps nothing of the solution, the hidden tests or the comments, and is a valid pack', () => {
  const criteria = `code: # canary
  criteria:
    correctness: "30"
    speed: { points: 25, title: canary }
    secret: { judges: tests, only: hidden, points: 25, title: canary }
    tests: { points: 20, title: Examples }`;
  const whole = samplePack(criteria, { ...privateFiles, ...publicFiles });
  const part = publicPartOf(whole);
  const files = filesOf(part);
  expect([...files.keys()]).toEqual(['pack.yml', 'tasks/scale.cpp', ...Object.keys(publicFiles)].sort());
  expect(JSON.stringify(part) + [...files.values()].join()).not.toContain('canary');
  expect(Object.keys(part.rubric.versions ?? {})).toEqual(['visibleTests']);
  expect(pointsOf(part)).toEqual([
    ['correctness', 60],
    ['tests', 40],
  ]);
  expect(part.rubric.tasks).toEqual(whole.rubric.tasks);
  expect(parsePack(files)).toEqual(part);
  expect(publicPartOf(part)).toEqual(part);
});

it.each([
  ['[speed, tests]', ['correctness', 'launch', 'memory', 'quality']],
  ['[speed, quality]', ['quality']],
  ['{ tests: 100, launch: 0 }', ['launch']],
])('leaves criteria that add up, of %s with no visible test', (criteria, left) => {
  const part = publicPartOf(samplePack(`code: { criteria: ${criteria} }`, privateFiles));
  expect(Object.keys(part.rubric.code.criteria)).toEqual(left);
});

it.each(builtInPackNames())('checks the same tasks as the built-in pack %s', async (name) => {
  const whole = await loadPack(name);
  const part = publicPartOf(whole);
  expect([part.tasks, part.rubric.tasks]).toEqual([whole.tasks, whole.rubric.tasks]);
  expect(filesOf(part, 'solution').size).toBe(0);
});
