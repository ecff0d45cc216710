import { expect, it } from 'vitest';
import { capturedProgram } from '../../../test/support/captured-programs.ts';
import { ownersOfCalls } from './ownership.ts';

// One program with two tasks, which share their two input vectors.
const { trace, launches } = capturedProgram('model-vectors');
const add = 'sumarVectores';
const dot = 'productoPunto';
const both = `${add} ${dot}`;

function ownersOf(name: string): string[] {
  return ownersOfCalls(trace, launches)
    .filter((_, index) => trace.sites.get(trace.calls[index]?.site ?? 0)?.call === name)
    .map((kernels) => [...kernels].map((kernel) => kernel.name).join(' '));
}

it('gives a call on memory to every kernel that uses the memory', () => {
  expect(ownersOf('cudaMalloc')).toEqual([both, both, add, dot]);
  expect(ownersOf('cudaMemcpy')).toEqual([both, both, add, dot]);
  expect(ownersOf('cudaMemset')).toEqual([dot]);
  expect(ownersOf('cudaFree')).toEqual([add, dot, both, both]);
});

it('gives any other call to the launch that it prepares or follows', () => {
  for (const name of ['cudaEventCreate', 'cudaEventRecord', 'cudaEventDestroy']) {
    expect(ownersOf(name)).toEqual([add, add, dot, dot]);
  }
  expect(ownersOf('<<<>>>')).toEqual([add, dot]);
});

it('finds no owner in a program that launches nothing', () => {
  expect(ownersOfCalls(trace, [])).toEqual(trace.calls.map(() => new Set()));
});
