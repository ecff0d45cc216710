import { expect, it } from 'vitest';
import { parsePack } from '../../core/pack/pack.ts';
import { openGrader } from '../../workers/grader/open-grader.ts';
import { BrokenReference } from '../../workers/references/compile.ts';
import { graderSettingsFromEnv } from '../../workers/settings/grader-settings.ts';
import { startDockerEngine, whyNoDocker } from '../support/docker-engine.ts';
import { examineWith, statusesOf } from '../support/with-pack.ts';

const description = `
tasks:
  pull:
    title: Pull between bodies
    sizes: [n]
    inputs: { x: n, y: n, mass: { length: n, positive: true } }
    outputs: { fx: n, fy: n }
    work: n * n
`;
const reference = `#include <cmath>
void reference() {
  for (long i : each(n)) {
    for (long j = 0; j < n; j++) {
      double dx = x[j] - x[i], dy = y[j] - y[i];
      double strength = mass[j] / std::pow(dx * dx + dy * dy + 0.01, 1.5);
      fx[i] += strength * dx;
      fy[i] += strength * dy;
    }
  }
}`;
const packWith = (source) => parsePack(new Map(Object.entries({ 'pack.yml': description, 'tasks/pull.cpp': source })));

/** The arguments come in another order than the pack's, and under other names. */
const program = (secondSum = 'strength * dy', fetchedBytes = 'bytes') => `
__global__ void pull(float* up, const float* weight, int count, const float* b, const float* a, float* across) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= count) return;
  float first = 0, second = 0;
  for (int j = 0; j < count; j++) {
    float dx = a[j] - a[i], dy = b[j] - b[i], inverse = rsqrtf(dx * dx + dy * dy + 0.01f);
    float strength = weight[j] * inverse * inverse * inverse;
    first += strength * dx;
    second += ${secondSum};
  }
  across[i] = first;
  up[i] = second;
}
int main() {
  const int n = 700, bytes = n * sizeof(float);
  float host[n], *arrays[5];
  for (float*& array : arrays) {
    for (float& value : host) value = 1 + rand() % 1000 / 100.0f;
    cudaMalloc(&array, bytes);
    cudaMemcpy(array, host, bytes, cudaMemcpyHostToDevice);
  }
  pull<<<3, 256>>>(arrays[0], arrays[1], n, arrays[2], arrays[3], arrays[4]);
  cudaMemcpy(host, arrays[0], bytes, cudaMemcpyDeviceToHost);
  cudaMemcpy(host, arrays[4], ${fetchedBytes}, cudaMemcpyDeviceToHost);
}`;

it('grades a task with several outputs that only its pack knows', async () => {
  const grade = await examineWith(packWith(reference), { 'main.cu': program() });
  expect(statusesOf(grade)).toEqual({ pull: 'correct' });
});

it.skipIf(whyNoDocker)(
  `compiles and runs a reference in Docker too${whyNoDocker ? ` (skipped: ${whyNoDocker})` : ''}`,
  async () => {
    const engine = await startDockerEngine();
    try {
      const grader = await openGrader(graderSettingsFromEnv({ ...process.env, ...engine.env, WARPGRADE_LANE: 'cpu' }));
      // The comment keeps the reference from being found among those that another test has compiled.
      const pack = packWith(`${reference}\n// In Docker.`);
      expect(statusesOf(await examineWith(pack, { 'main.cu': program() }, grader))).toEqual({ pull: 'correct' });
    } finally {
      await engine.stop();
    }
  },
);

it('finds a fault that is in only one of the outputs', async () => {
  const grade = await examineWith(packWith(reference), { 'main.cu': program('j ? strength * dy : 0') });
  expect(statusesOf(grade)).toEqual({ pull: 'wrong' });
  expect(grade.findings).toContainEqual(
    expect.objectContaining({
      witness: expect.objectContaining({ kind: 'difference' }),
      failingCase: expect.objectContaining({ source: expect.stringContaining('caseCheck("array1[') }),
    }),
  );
});

it('calls a nameless kernel wrong that comes very close, and asks a person to confirm it', async () => {
  const source = program().replaceAll('pull', 'k').replace('weight[j] *', '1.1f * weight[j] *');
  const grade = await examineWith(packWith(reference), { 'main.cu': source });
  expect([statusesOf(grade), grade.notes.map(({ code }) => code)]).toEqual([
    { pull: 'wrong' },
    ['identified-by-shape'],
  ]);
});

it('counts every element that a short grid misses, though only a sample is computed', async () => {
  const cleared = 'cudaMemset(arrays[0], 0, bytes); cudaMemset(arrays[4], 0, bytes); pull<<<2, 256>>>';
  const grade = await examineWith(packWith(reference), { 'main.cu': program().replace('pull<<<3, 256>>>', cleared) });
  expect(grade.findings.find(({ code }) => code === 'uncovered-elements')?.witness).toMatchObject({
    count: 188,
    index: 512,
  });
});

it('blames the host when one of the outputs is fetched only in part', async () => {
  const grade = await examineWith(packWith(reference), { 'main.cu': program(undefined, 'n') });
  expect(grade.findings).toContainEqual(expect.objectContaining({ code: 'wrong-result', variant: 'short-copy' }));
});

it('leaves a kernel to a person when the reference fails', async () => {
  const grade = await examineWith(packWith(reference.replace('j < n', 'j <= n')), { 'main.cu': program() });
  expect([statusesOf(grade), grade.needsReview]).toEqual([{ pull: 'unrecognised' }, true]);
});

it("throws the compiler's message, at the pack's own line, for a reference that does not compile", async () => {
  const grading = examineWith(packWith(reference.replace('mass[j]', 'masses[j]')), { 'main.cu': program() });
  await expect(grading).rejects.toThrow(BrokenReference);
  await expect(grading).rejects.toThrow(/^tasks\/pull\.cpp:6:\d+: error: 'masses'/);
});
