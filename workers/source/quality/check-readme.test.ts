import { expect, it } from 'vitest';
import { temporaryFolder } from '../../../test/support/temporary-folder.ts';
import { checkReadme, mentionsNvccOptions } from './check-readme.ts';

it.each([
  [true, 'Se compila con `nvcc -O3`.'],
  [true, '| `-arch=sm_75` | the GPU |'],
  [true, 'nvcc options:\n- `-o` names the program'],
  [false, 'Compile with nvcc, then run make.'],
  [false, 'This README explains the nvcc options, flags and architecture.'],
  [false, 'Homework\n<!-- nvcc -O2\n-arch=sm_75 -->'],
  [false, '    nvcc -o add add.cu'],
  [false, 'A micro-architecture study. Run ./add -g for a graph.'],
])('mentions options is %s for %j', (expected, text) => {
  expect(mentionsNvccOptions(text)).toBe(expected);
});

it('points at the outermost README when all are silent', async () => {
  const files = { 'a/README.md': 'Task A', 'readme.txt': 'Homework' };
  expect(await checkReadme(await temporaryFolder(files), Object.keys(files))).toMatchObject([
    { variant: 'silent', file: 'readme.txt' },
  ]);
});

it('reads a README in a subfolder, saved as UTF-16', async () => {
  const files = { 'README.md': 'Homework', 'ec4/README.md': Buffer.from('\ufeffnvcc -lineinfo', 'utf16le') };
  expect(await checkReadme(await temporaryFolder(files), Object.keys(files))).toEqual([]);
});
