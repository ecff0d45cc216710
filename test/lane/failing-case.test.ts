import { expect, it } from 'vitest';
import { defaultRubric } from '../../core/rubric/rubric.ts';
import { score } from '../../core/scoring/score.ts';
import { cpuGrader, cpuSettings, examineFiles } from '../support/cpu-grader.ts';
import { transferFaults, withFix } from '../support/host-faults.ts';
import { kernelGrade } from '../support/kernel-grade.ts';
import { runFailingCases } from '../support/run-failing-cases.ts';
import { smallProgram } from '../support/small-programs.ts';

/** Each kernel has `fault` in place of `fix`. */
const kernels = {
  'src/gemm.cu': {
    fault: 'x * a.side + k',
    fix: 'k * a.side + x',
    source: smallProgram(
      `struct Matrix { int side; float* at; };
       __global__ void matMul(Matrix a, Matrix b, Matrix c) {
         int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
         if (x >= a.side || y >= a.side) return;
         float sum = 0;
         for (int k = 0; k < a.side; k++) sum += a.at[y * a.side + k] * b.at[x * a.side + k];
         c.at[y * a.side + x] = sum;
       }`,
      'matMul<<<dim3(3, 3), dim3(16, 16)>>>({40, a}, {40, b}, {40, out});',
      '1600',
    ),
  },
  'src/sum.cu': {
    fault: 'h > 1',
    fix: 'h > 0',
    source: smallProgram(
      `namespace { template <class T, int Threads> __global__ void reduce(const T* in, T* out, int n) {
         __shared__ T s[Threads]; int t = threadIdx.x, i = blockIdx.x * Threads + t;
         s[t] = i < n ? in[i] : 0;
         for (int h = Threads / 2; __syncthreads(), h > 1; h /= 2) if (t < h) s[t] += s[t + h];
         if (t == 0) out[blockIdx.x] = s[0];
       } }`,
      'reduce<float, 256><<<4, 256>>>(a, out, n);',
      '1000',
      '4',
    ),
  },
};
const sourcesWith = (change) =>
  Object.fromEntries(Object.entries(kernels).map(([file, kernel]) => [file, change(kernel)]));

it('gives each wrong kernel a program that fails as the finding says, and passes once the kernel is fixed', async () => {
  const faulty = sourcesWith(({ source }) => source);
  const { findings } = score(await examineFiles(faulty), defaultRubric, [], 'en');
  const wrong = findings.filter(({ code }) => code === 'wrong-result');
  expect(wrong.map(({ failingCase }) => failingCase?.name)).toEqual(['failing-reduce.cu', 'failing-matMul.cu']);

  const grader = await cpuGrader();
  const cases = wrong.map(({ failingCase }) => failingCase);
  const runCases = (sources) => runFailingCases(cases, sources, grader, cpuSettings);

  expect(await runCases(faulty)).toEqual(
    wrong.map(({ witness }) => ({
      status: 1,
      output: expect.stringContaining(`${witness.actual} != ${witness.expected}`),
    })),
  );
  const fixed = sourcesWith(({ source, fault, fix }) => source.replace(fault, fix));
  expect(await runCases(fixed)).toMatchObject([{ status: 0 }, { status: 0 }]);
});

it("gives a fault in the host's transfers a program that fails, and passes once its marked line is fixed", async () => {
  const sources = Object.fromEntries(transferFaults.map(({ name, source }) => [`${name}.cu`, source]));
  const evidence = await examineFiles(sources);
  const cases = transferFaults.map(
    ({ name }) => kernelGrade(evidence, name).faults.find(({ failingCase }) => failingCase).failingCase,
  );
  const fixed = cases.map(({ name, source }, i) => ({
    name: `fixed-${name}`,
    source: withFix(source, transferFaults[i]).replace(name, `fixed-${name}`),
  }));
  const runs = await runFailingCases([...cases, ...fixed], sources, await cpuGrader(), cpuSettings);
  expect(runs.map(({ status }) => status)).toEqual([1, 1, 1, 0, 0, 0]);
  expect(runs[0].output).toContain('result[999]: 0 != 11');
});
