import { expect, it } from 'vitest';
import { engineTasks } from '../../../core/tasks/tasks.ts';
import { likeliestFirst, likelyTasks } from './likelihood.ts';

it.each([
  ['tiledMatMul', 'a.cu', ['gemm']],
  ['kernel', 'lab3/reduction.cu', ['reduction']],
  ['kernel', 'convolucion/main.cu', ['convolution']],
  ['initMatrix', 'gemm.cu', []],
  ['reduction_norm', 'a.cu', ['vector-add', 'dot-product', 'convolution', 'reduction', 'gemm']],
  ['suki', 'main.cu', ['vector-add', 'dot-product', 'convolution', 'reduction', 'gemm']],
])('takes %s in %s for %j', (name, file, tasks) => {
  expect(likelyTasks({ name, file }, engineTasks)).toEqual(tasks);
});

it('gives every task a turn before any has two, and puts other work last', () => {
  const programs = ['', 'histogram', 'suki', 'gemm1', 'gemm2', 'reduce', 'vecAdd'];
  expect(likeliestFirst(programs, (name) => (name ? [{ name, file: null }] : []), engineTasks)).toEqual([
    ...['gemm1', 'reduce', 'vecAdd', 'gemm2'],
    ...['suki', 'histogram', ''],
  ]);
});
