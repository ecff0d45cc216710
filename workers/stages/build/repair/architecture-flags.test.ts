import { expect, it } from 'vitest';
import { unworkableFlag } from './architecture-flags.ts';

it.each([
  ['-O2', null],
  ['-arch=native', null],
  ['-arch=sm_75', null],
  ['-gencode arch=compute_75,code=sm_75 -gencode arch=compute_86,code=sm_86', null],
  ['-gencode arch=compute_80,code=sm_80', null],
  ['--generate-code=arch=compute_75,code=[compute_75,sm_75]', null],
  ['-arch sm_35', '-arch sm_35'],
  ['-arch=sm_90', '-arch=sm_90'],
  ['-arch=compute_75 -code=sm_75', '-arch=compute_75'],
  ['-gencode arch=compute_75,code=sm_75', '-gencode arch=compute_75,code=sm_75'],
  ['-gencode=arch=compute_86,code=sm_86 -gencode=arch=compute_50,code=sm_50', '-gencode=arch=compute_50,code=sm_50'],
])('on an sm_86 GPU, the flag in "%s" that cannot work is %s', (flags, expected) => {
  expect(unworkableFlag(flags.split(' '), 'sm_86', [75, 80, 86, 90])).toBe(expected);
});
