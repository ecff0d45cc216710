// Grades a repository and a trace at a usual size and at ten and a hundred times that, each in a process of its own.
import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { execaNode } from 'execa';
import { openGrader } from '../../workers/grader/open-grader.ts';
import { graderSettingsFromEnv } from '../../workers/settings/grader-settings.ts';
import { checkout } from '../../workers/stages/checkout/checkout.ts';
import { withScratch } from '../../workers/system/scratch.ts';
import { type Files, startGitServer } from '../support/git-server.ts';
import { smallProgram } from '../support/small-programs.ts';

const adder = (name: string, launches: number): string =>
  smallProgram(
    `__global__ void ${name}(const float* a, const float* b, float* out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = a[i] + b[i];
}`,
    `for (int turn = 0; turn < ${launches}; turn++) {
    cudaMemcpy(a, host.data(), n * sizeof(float), cudaMemcpyHostToDevice);
    ${name}<<<(n + 255) / 256, 256>>>(a, b, out, n);
    cudaDeviceSynchronize();
  }`,
  );

const many = (count: number, file: (i: number) => [string, string | Buffer]): Files =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => file(i)));
const functions = (i: number): string =>
  Array.from({ length: 100 }, (_, j) => `inline int f${i}_${j}(int x) { return x * ${j} + 1; }\n`).join('');

const subjects: Record<string, { usual: string; times: number[]; files(times: number): Files }> = {
  files: {
    usual: '20 headers, 30 other files, 0.7 MiB',
    times: [1, 10, 100],
    files: (times) => ({
      'add.cu': adder('vectorAdd', 1),
      ...many(20 * times, (i) => [`include/${i % 50}/part${i}.h`, functions(i)]),
      ...many(30 * times, (i) => [`data/${i % 50}/${i}.dat`, randomBytes(20_000)]),
    }),
  },
  programs: {
    usual: '4 programs',
    times: [1, 10],
    files: (times) => many(4 * times, (i) => [`add${i}.cu`, adder(`vectorAdd${i}`, 1)]),
  },
  trace: {
    usual: '100 launches, 300 calls',
    times: [1, 10, 100],
    files: (times) => ({ 'add.cu': adder('vectorAdd', 100 * times) }),
  },
};

async function gradeOnce(url: string): Promise<string> {
  const grader = await openGrader(graderSettingsFromEnv(process.env));
  return withScratch(async (scratch) => {
    const source = join(scratch, 'source');
    const built = join(scratch, 'built');
    const seconds: string[] = [];
    const timed = async <T>(work: Promise<T>, started = performance.now()): Promise<T> =>
      work.finally(() => seconds.push(((performance.now() - started) / 1000).toFixed(1)));
    await timed(checkout({ url, into: source, allowedHosts: ['127.0.0.1'] }));
    await timed(grader.build(source, built));
    const { solutions, programs } = await timed(grader.examine(built, 'benchmark'));
    const correct = solutions.filter(({ status }) => status === 'correct').length;
    return [...seconds, Math.round(process.resourceUsage().maxRSS / 1024), `${correct} of ${programs.length}`].join(
      ' | ',
    );
  });
}

const [first, url] = process.argv.slice(2);
if (first === '--grade' && url) console.log(await gradeOnce(url));
else {
  const git = await startGitServer();
  console.log(
    '| Usual size | Times | Checkout, s | Build, s | Examination, s | Worker, MiB | Correct |\n|---|---|---|---|---|---|---|',
  );
  for (const [name, { usual, times, files }] of Object.entries(subjects)) {
    for (const factor of !first || first === name ? times : []) {
      const repository = await git.repository();
      await repository.commit(files(factor));
      const { stdout } = await execaNode(import.meta.filename, ['--grade', repository.url]);
      console.log(`| ${usual} | ${factor} | ${stdout} |`);
    }
  }
  await git.close();
}
