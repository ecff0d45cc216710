import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { defaultPack } from '../../core/pack/pack.ts';
import { engineTasks } from '../../core/tasks/tasks.ts';
import { openLane } from '../../workers/grader/open-grader.ts';
import { openSandbox } from '../../workers/sandbox/open-sandbox.ts';
import { readBuilt } from '../../workers/stages/build/build.ts';
import { study } from '../../workers/stages/study/study.ts';
import { packageRoot } from '../../workers/system/package-root.ts';
import { cpuGrader, cpuSettings } from '../support/cpu-grader.ts';
import { withBuiltFiles } from '../support/grade-folder.ts';
import { openRunner } from '../support/run-programs.ts';
import { smallProgram } from '../support/small-programs.ts';

const source = (path: string) => readFile(join(packageRoot, path), 'utf8');

it('has tuned kernels that give the right results', async () => {
  const files = {
    'tuned.cu': await source('workers/native/tuned/tuned.cu'),
    'check.cu': await source('test/lane/tuned-check.cu'),
    Makefile: 'check: check.cu\n\tnvcc check.cu -o check\n',
  };
  const [{ run }] = await withBuiltFiles(await cpuGrader(), { files }, await openRunner(cpuSettings));
  expect(run.output.match(/: \d+ wrong/g)).toEqual(Array(21).fill(': 0 wrong'));
});

const kernels = `
__global__ void tree(const float* in, float* out, int n) {
  __shared__ float s[256];
  int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
  s[t] = i < n ? in[i] : 0;
  for (int h = blockDim.x / 2; h; h /= 2) { __syncthreads(); if (t < h) s[t] += s[t + h]; }
  if (t == 0) out[blockIdx.x] = s[0];
}
__global__ void hungry(const float* a, const float* b, float* c, int n) {
  int first = blockIdx.x * blockDim.x * 48 + threadIdx.x;
  float kept[48];
  for (int j = 0; j < 48; j++) kept[j] = first + j * blockDim.x < n ? a[first + j * blockDim.x] : 0;
  __syncthreads();
  for (int j = 0; j < 48; j++) if (first + j * blockDim.x < n) c[first + j * blockDim.x] = kept[j] + b[first + j * blockDim.x];
}`;
const launches = `float* sums; cudaMalloc(&sums, 16);
  tree<<<4, 256>>>(a, sums, n); cudaMemcpy(&host[0], sums, 16, cudaMemcpyDefault); hungry<<<1, 256>>>(a, b, out, n);`;

it('sweeps only the block sizes at which a kernel stays right, and tries __launch_bounds__ where registers limit it', async () => {
  const grader = await cpuGrader();
  const sandbox = await openSandbox(cpuSettings.sandbox);
  const lane = await openLane(sandbox, cpuSettings);
  const { recorder } = lane;
  // The clock alone is a stand-in. It answers with the block size, which shows whose time went where.
  const benchmarker = {
    tuned: { cubin: '', ptx: '', kernels: [] },
    time: async (trials) => trials.map(({ steps: [{ block }] }) => ({ median: block[0], low: 1, high: 2000 })),
    record: async () => false,
  };
  const [plain, timed] = await withBuiltFiles(
    grader,
    { files: { 'k.cu': smallProgram(kernels, launches) } },
    async (folder) => {
      const evidence = await grader.examine(folder, 'test');
      const built = await readBuilt(folder);
      const withClock = lane.withExecutor(built, folder, (executor) => {
        const host = { sandbox, folder, recorder, allowance: cpuSettings.allowance };
        return study(built, { ...host, executor: { ...executor, openBenchmarker: async () => benchmarker } }, lane, {
          tasks: engineTasks,
          rubric: defaultPack.rubric,
          seed: 'test',
          evidence,
          into: folder,
        });
      });
      return Promise.all([grader.study(folder, 'test', evidence, folder), withClock]);
    },
  );

  const [hungry, tree] = plain.kernels;
  expect(tree).toMatchObject({ kernel: 'tree', launchBounds: null, timed: null, notTimed: { variant: 'no-gpu' } });
  expect(hungry.launchBounds.registers * 256 * hungry.launchBounds.blocks).toBeLessThanOrEqual(65_536);
  expect(hungry.launchBounds.theoreticalOccupancy).toBe(12.5 * hungry.launchBounds.blocks);

  const { sweep, size, flops, bytes } = timed.kernels[1].timed;
  expect(sweep.map(({ time }) => time?.median ?? null)).toEqual([32, 64, 128, 256, null, null]);
  expect([flops, bytes]).toEqual([Number(size), 4 * Number(size)]);
});
