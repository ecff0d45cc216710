import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import type { Evidence } from '../../core/evidence/evidence.ts';
import { defaultRubric } from '../../core/rubric/rubric.ts';
import { score } from '../../core/scoring/score.ts';
import { openGrader } from '../../workers/grader/open-grader.ts';
import type { Job } from '../../workers/sandbox/job/sandbox.ts';
import { openSandbox } from '../../workers/sandbox/open-sandbox.ts';
import { build } from '../../workers/stages/build/build.ts';
import { sumAfter } from '../limits/greedy.ts';
import { cpuSettings, examineFiles } from '../support/cpu-grader.ts';
import { withBuiltFiles } from '../support/grade-folder.ts';
import { smallProgram, vectorSum } from '../support/small-programs.ts';
import { temporaryFolder } from '../support/temporary-folder.ts';

const sandbox = await openSandbox(cpuSettings.sandbox);
const files = { 'sum.cu': sumAfter('') };

/** Whatever the budget left undone, every task can still earn all that it could have, and the kernel is named. */
function expectNothingLost(evidence: Evidence): void {
  const grade = score(evidence, defaultRubric, [], 'en');
  expect(grade.tasks[0].status).toBe('unrecognised');
  expect(grade.tasks.map(({ status }) => status)).not.toContain('missing');
  expect(grade.findings.map(({ code }) => code).toSorted()).toEqual(expect.not.arrayContaining(['timeout']));
  expect(grade.findings.filter(({ costs }) => costs.some(({ cap }) => cap < 2))).toEqual([]);
  expect(grade.notes).toContainEqual(
    expect.objectContaining({
      variant: 'out-of-budget',
      file: 'sum.cu',
      message: expect.stringContaining('vectorAdd'),
    }),
  );
  const ofTasks = grade.rubrics[0].criteria.filter(({ id }) => id !== 'quality');
  expect(ofTasks.map(({ pointsIfResolved }) => pointsIfResolved)).toEqual(ofTasks.map(({ outOf }) => outOf));
}

/** Jobs of one kind take for ever, which stands for work that outlasts any budget. */
function stalling(isStalled: (job: Job) => boolean) {
  const run = (job: Job) => sandbox.run(isStalled(job) ? { ...job, command: ['sleep', '150'] } : job);
  return { ...sandbox, run };
}

async function examineWith(budget: { seconds: number; gpuSeconds: number }, isStalled: (job: Job) => boolean) {
  const builder = await openGrader(cpuSettings, sandbox);
  const grader = await openGrader({ ...cpuSettings, budget }, stalling(isStalled));
  return withBuiltFiles(builder, { files }, (built) => grader.examine(built, 'seed'));
}

/** The evidence, with the program that each job ran and the plan of each check of bounds. */
async function examineNotingJobs(handedIn: Record<string, string>) {
  const programRuns: string[] = [];
  const memcheckPlans: string[] = [];
  const run = async (job: Job) => {
    if (job.env?.PROGRAM) programRuns.push(job.env.PROGRAM);
    const plan = job.mounts?.find(({ target }) => target === '/plan');
    if (plan && job.command[1] === 'memcheck')
      memcheckPlans.push(await readFile(join(plan.source, 'plan.txt'), 'utf8'));
    return sandbox.run(job);
  };
  const grader = await openGrader(cpuSettings, { ...sandbox, run });
  const evidence = await withBuiltFiles(grader, { files: handedIn }, (built) => grader.examine(built, 'seed'));
  return { ...evidence, programRuns, memcheckPlans };
}

it('leaves to a person what the build had no time for', async () => {
  const into = await temporaryFolder();
  const source = await temporaryFolder({ ...files, Makefile: 'sum: sum.cu\n\tnvcc -o sum sum.cu\n' });
  const built = await build({ source, into, sandbox, architecture: 'sm_90', budgetSeconds: 0 });
  expect(built).toMatchObject({ programs: [], failures: [], unbuilt: ['sum.cu'] });
  expectNothingLost(await (await openGrader(cpuSettings, sandbox)).examine(into, 'seed'));
});

it('leaves to a person a program that there was no time to watch', async () => {
  expectNothingLost(await examineWith({ seconds: 0.5, gpuSeconds: 100 }, ({ env }) => env?.PROGRAM !== undefined));
});

it('leaves to a person a kernel that there was no GPU time to check', async () => {
  expectNothingLost(await examineWith({ seconds: 1000, gpuSeconds: 0.2 }, ({ command }) => command[1] === 'memcheck'));
});

it('runs no program that has no device code', async () => {
  const Makefile = 'all:\n\tnvcc -o sum sum.cu\n\tnvcc -o host host.cu\n';
  const { programs, programRuns } = await examineNotingJobs({ ...files, Makefile, 'host.cu': 'int main() {}' });
  expect(programs).toEqual(['host', 'sum']);
  expect(new Set(programRuns)).toEqual(new Set(['/submission/sum']));
});

it('does not take a small copy for proof that a fixed grid covers the real size', async () => {
  const source = await readFile(join(import.meta.dirname, 'repositories/slow-check/tiled.cu'), 'utf8');
  const tooFewRows = source.replace(/dim3 grid\(.*/, 'dim3 grid(192, 100);');
  const { solutions } = await examineFiles({ 'tiled.cu': tooFewRows }, 'test', {
    programSeconds: 15,
    kernelSeconds: 2,
  });
  const undecided = solutions[0].doubts.filter((doubt) => doubt.undecided).map(({ criterion }) => criterion);
  expect(undecided).toEqual(expect.arrayContaining(['correctness', 'launch']));
});

it('waits for a late kernel of a solved task, since other tasks would stay in review without it', async () => {
  const late = `#include <unistd.h>\n${vectorSum('300').replace('add<<<', 'sleep(5);\n  add<<<')}`;
  const named = (source: string) => source.replace(/\badd\b/g, 'vectorAdd');
  const evidence = await examineFiles({ 'early.cu': named(vectorSum('300')), 'late.cu': named(late) });
  const { tasks } = score(evidence, defaultRubric, [], 'en');
  expect(tasks.map(({ status }) => status)).toEqual(['correct', 'missing', 'missing', 'missing', 'missing']);
});

it('checks the bounds of a heavy grid-stride loop at smaller sizes, and not on a corner of its grid', async () => {
  const kernel = `__global__ void matMul(const float* a, const float* b, float* c, int w) {
  for (int y = blockIdx.y * blockDim.y + threadIdx.y; y < w; y += gridDim.y * blockDim.y)
    for (int x = blockIdx.x * blockDim.x + threadIdx.x; x < w; x += gridDim.x * blockDim.x) {
      float sum = 0;
      for (int k = 0; k < w; k++) sum += a[y * w + k] * b[k * w + x];
      c[y * w + x] = sum;
    }
}`;
  const source = smallProgram(kernel, 'matMul<<<dim3(24, 24), dim3(16, 16)>>>(a, b, out, 384);', '384 * 384');
  const { solutions, memcheckPlans: plans } = await examineNotingJobs({ 'product.cu': source });
  expect(solutions).toMatchObject([{ task: 'gemm', status: 'correct' }]);
  const checksBytes = (bytes: number) => plans.some((plan) => plan.includes(` f32 ${bytes} `));
  expect([checksBytes(384 * 384 * 4), plans.length > 0]).toEqual([false, true]);
});

it('neither checks nor experiments on a kernel that only looks like a task, and whose name says what it is', async () => {
  const kernel = `__global__ void findMax(const float* in, float* out) {
  __shared__ float s[256];
  int t = threadIdx.x;
  s[t] = in[blockIdx.x * 256 + t];
  for (int h = 128; __syncthreads(), h > 0; h /= 2) if (t < h) s[t] = fmaxf(s[t], s[t + h]);
  if (t == 0) out[blockIdx.x] = s[0];
}`;
  const source = smallProgram(kernel, 'findMax<<<4, 256>>>(a, out);', '1024', '4');
  const { solutions, unaccounted, programRuns } = await examineNotingJobs({ 'week3.cu': source });
  expect(solutions).toEqual([]);
  expect(unaccounted).toMatchObject([{ kernel: 'findMax', resembles: ['reduction'], why: { variant: 'no-match' } }]);
  expect(programRuns).toHaveLength(1);
});
