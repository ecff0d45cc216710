import { expect, it } from 'vitest';
import { sampleEvidence, sampleFact, sampleSolution } from '../../test/support/sample-evidence.ts';
import { evidenceFor, samplePack } from '../../test/support/sample-pack.ts';
import type { Solution } from '../evidence/evidence.ts';
import { gradeSchema, storedGrade } from '../grade/grade.ts';
import { defaultPack, type Pack } from '../pack/pack.ts';
import { kernelFinder } from '../report/terms/kernels.ts';
import { overrideMistake } from './override-mistake.ts';
import { score } from './score.ts';

const gradeOf = (pack: Pack, solutions?: Solution[]) =>
  gradeSchema.parse(score(evidenceFor(pack, solutions), pack.rubric, [], 'en'));

it('gives a small pack one rubric and a total out of 100', () => {
  const unchecked = sampleSolution('scale', { facts: [sampleFact('no-self-check')] }, { block: [512, 1, 1] });
  const grade = gradeOf(samplePack(), [unchecked]);
  expect(grade).toMatchObject({ needsReview: false, rubrics: [{ id: 'code' }], total: { points: 100, outOf: 100 } });
  expect(grade).not.toHaveProperty('ec4');
  expect(grade.rubrics[0].criteria[0].descriptor).toBe('The results are right');
  expect(gradeOf(samplePack(), []).total.points).toBe(0);
});

it('does not say that a crashed kernel has right results', () => {
  const crashed = sampleSolution('scale', { status: 'crashed', facts: [sampleFact('kernel-crash')] });
  const [correctness] = gradeOf(samplePack(), [crashed]).rubrics[0].criteria;
  expect(correctness).toMatchObject({ level: 1, descriptor: 'The run fails, and gives no result' });
});

it('holds any task to what its entry says of shared memory', () => {
  expect(gradeOf(samplePack('    sharedMemory: any')).findings).toMatchObject([
    { code: 'no-shared-memory', costs: [{ criterion: 'shared-memory', cap: 1 }] },
  ]);
  expect(gradeOf(samplePack('code: { criteria: [shared-memory] }')).total.points).toBe(100);
});

it('scores a criterion with its own name, words and caps', () => {
  const pack = samplePack(`code:
  criteria:
    leaks: { judges: memory, caps: { device-leak: 1 }, levels: { 4: Frees all, 3: B, 2: C, 1: Leaks } }`);
  const { rubrics } = gradeOf(pack, [sampleSolution('scale', { facts: [sampleFact('device-leak')] })]);
  expect(rubrics[0].criteria).toMatchObject([{ id: 'leaks', level: 1, descriptor: 'Leaks', points: 25 }]);
  const override = { rubric: 'code', criterion: 'leaks', task: 'scale', level: 4, reason: 'Seen' } as const;
  expect(overrideMistake(override, pack.rubric)).toBeNull();
  expect(overrideMistake(override, defaultPack.rubric)?.field).toBe('criterion');
});

it('estimates any subset of the criteria of a report', () => {
  const { rubrics, total } = gradeOf(samplePack('profiling: { criteria: [coalescing, divergence] }'));
  expect(rubrics[1].criteria).toMatchObject([{ level: 3, outOf: 50 }, { level: null }]);
  expect(total).toEqual({ points: 70, pointsIfResolved: 92.5, outOf: 100 });
});

it.each([
  ['was not looked for', sampleEvidence()],
  ['has changed since', evidenceFor(samplePack('    tolerance: 0.01'))],
])('leaves a task undecided that %s', (_, evidence) => {
  const grade = score(evidence, samplePack().rubric, [], 'en');
  expect(grade).toMatchObject({ needsReview: true, tasks: [{ status: 'unrecognised' }] });
  expect(grade.total.pointsIfResolved).toBe(100);
  expect(grade.notes[0].hint).toContain('regrade');
});

it('gives a total to a grade that was stored without one', () => {
  const { total, ...stored } = gradeOf(defaultPack);
  expect(storedGrade(stored).total).toEqual(total);
});

it("finds a pack's tasks in a report by their titles", () => {
  const solutions = ['histogram', 'maximum', 'scale'].map((task) => sampleSolution(task, { kernel: `k_${task}` }));
  const taskTitles = { histogram: ['Histograma'], maximum: ['Máximo'], scale: ['Scale a vector'] };
  const find = kernelFinder(sampleEvidence([], { solutions, taskTitles }));
  const kernelsIn = (text: string) => find(text).flatMap(({ kernels }) => kernels);
  expect(kernelsIn('el histograma llega al maximo de ocupancia')).toEqual(['k_histogram']);
  expect(kernelsIn('el kernel de maximo')).toEqual(['k_maximum']);
  expect(kernelsIn('to scale a vector')).toEqual(['k_scale']);
});
