import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterEach, beforeAll, beforeEach, describe, expect, it, vi } from 'vitest';
import { dataPeriod, readerOf } from '../../core/tasks/reference/data.ts';
import { bytesOf } from '../../core/tasks/reference/element.ts';
import { acquire, withLease } from '../../workers/lanes/gpu/lease/lease.ts';
import { openReplays, type Replays } from '../../workers/lanes/gpu/resident/replays.ts';
import { startResident } from '../../workers/lanes/gpu/resident/resident.ts';
import type { Replayed, Trial } from '../../workers/lanes/lane.ts';
import { toolsRoot } from '../../workers/lanes/native-tools.ts';
import { runBatch } from '../../workers/lanes/replayer.ts';
import { GiB, MiB } from '../../workers/sandbox/job/limits.ts';
import { openSandbox, sandboxSettingsFromEnv } from '../../workers/sandbox/open-sandbox.ts';
import { cpuSettings } from '../support/cpu-grader.ts';
import { startDockerEngine, whyNoDocker } from '../support/docker-engine.ts';
import { isFree, withOwnLocks } from '../support/lease-probes.ts';
import { bufferOf, fractions, onStandInDriver, sampled, sumOf } from '../support/stand-in-driver.ts';
import { temporaryFolder } from '../support/temporary-folder.ts';

const card = { uuid: 'a', totalBytes: 8 * GiB, freeBytes: 7 * GiB };
const setup = await onStandInDriver(await openSandbox(cpuSettings.sandbox));
const { jobs } = setup;
const impatient = { ...setup, allowance: { ...setup.allowance, kernelSeconds: 0.05 } };
let replays: Replays;
let modules: string;

withOwnLocks();
beforeEach(async () => {
  modules = await temporaryFolder();
  jobs.length = 0;
  replays = openReplays(setup, card, modules);
});
afterEach(() => replays.close());

const statusesOf = (results: Replayed[]) => results.map(({ status }) => status);

async function expectRightSums(replay: Replays['replay'], seeds: number[]): Promise<void> {
  const results = await replay(seeds.map((seed) => sumOf(seed)));
  const expected = seeds.map((seed) => {
    const [a, b] = [seed, seed + 1].map((one) => readerOf(fractions(one), 'f32'));
    return sampled.map((index) => Math.fround(a(index) + b(index)));
  });
  expect(results.map(({ outputs }) => sampled.map(outputs.get(2).at))).toEqual(expected);
}

it('runs one batch after another in the same process, each on its own data', async () => {
  await expectRightSums(replays.replay, [1, 3, 5]);
  await expectRightSums(replays.replay, [7]);
  await expectRightSums(replays.replay, [9, 11]);
  expect(jobs).toHaveLength(1);
});

it('keeps apart the results of batches that are sent at once', async () => {
  await Promise.all([[1, 3], [5], [7, 9, 11]].map((seeds) => expectRightSums(replays.replay, seeds)));
});

it('goes on in a new process after a fault, which no kernel can talk its way out of', async () => {
  const results = await replays.replay([sumOf(1, 'forge'), sumOf(2, 'absent'), sumOf(3), sumOf(4, 'fault')]);
  expect(statusesOf(results)).toEqual(['crashed', 'not-run', 'ok', 'crashed']);
  await expectRightSums(replays.replay, [5]);
  expect(jobs).toHaveLength(3);
});

it('starts a new replayer for device code that came after the last one started', async () => {
  await replays.replay([sumOf(1)]);
  await writeFile(join(modules, 'captured.cubin'), '');
  await replays.replay([sumOf(2)]);
  expect(jobs).toHaveLength(2);
});

it("gives each batch a fresh context if its kernels may leak the device's heap", async () => {
  const compile = 'echo "$0" >a.cu && nvcc -cubin -arch=sm_90 a.cu -o /out/student.cubin';
  const leaky = '__global__ void leak(int** out) { *out = new int; }';
  await setup.sandbox.run({ command: ['bash', '-c', compile, leaky], collectInto: modules });
  jobs.length = 0;
  await replays.replay([sumOf(1)]);
  await replays.replay([sumOf(2)]);
  expect(jobs).toHaveLength(2);
});

it('starts a replayer with more memory for a batch that needs it', async () => {
  await replays.replay([sumOf(1)]);
  const large = sumOf(2, 'absent');
  large.buffers[0].padBytes = 300 * MiB;
  await replays.replay([large]);
  expect(jobs.map(({ command }) => Math.floor(Number(command[2]) / MiB))).toEqual([512, 600]);
});

it.each([
  ['f32', { kind: 'integers', seed: 7, range: 31 }, 2 * dataPeriod + 9],
  ['f64', { kind: 'fractions', seed: 7 }, 700_000],
  ['u8', { kind: 'byte', value: 0x7b }, 9_000_000],
  ['i16', { kind: 'constant', value: 3 }, 2_500_000],
])('finds on the device the changes that the host finds, in a large buffer of %s', async (type, pattern, filled) => {
  const width = bytesOf(type);
  const bytes = (filled + 5000) * width;
  const output = bufferOf(type, pattern, { bytes, filledBytes: filled * width, returnBytes: 2 ** 16 });
  const source = bufferOf(type, { kind: 'byte', value: 0x11 });
  const writeAt = (index: number) => ({
    kind: 'copy',
    from: { buffer: 1, offset: 0 },
    to: { buffer: 0, offset: index * width },
    bytes: 100 * width,
  });
  const trials: Trial[] = [[], [0, filled - 50], [filled + 4900]].map((places) => ({
    buffers: [output, source],
    steps: places.map(writeAt),
  }));
  const summaryOf = ({ outputs }: Replayed) => {
    const { changed, firstUnchanged, lastChanged, ranges, at } = outputs.get(0);
    return { changed, firstUnchanged, lastChanged, values: ranges.flatMap(({ from, to }) => [at(from), at(to - 1)]) };
  };

  const onDevice = (await replays.replay(trials)).map(summaryOf);
  expect(onDevice).toMatchObject([
    { changed: 0, firstUnchanged: 0, lastChanged: -1 },
    { changed: 200, firstUnchanged: 100, lastChanged: filled + 49 },
    { changed: 100, firstUnchanged: 0, lastChanged: filled + 4999 },
  ]);
  const onHost = await runBatch(setup, { command: [`${toolsRoot}/gpu-replayer`, 'profiled'], slowdown: 1 }, trials);
  expect(onDevice).toEqual(onHost.replayed.map(summaryOf));
});

it('tries a kernel that timed out beside others alone, and only once', async () => {
  replays = openReplays(impatient, card, modules);
  const neighbour = await acquire(card, { kind: 'shared', bytes: 0 });
  const replayed = replays.replay([sumOf(1, 'endless')]);
  await once(neighbour.evicted, 'abort');
  expect(jobs).toHaveLength(1);
  await neighbour.release();
  expect(statusesOf(await replayed)).toEqual(['timeout']);
  expect(statusesOf(await replays.replay([sumOf(2, 'endless')]))).toEqual(['timeout']);
  expect(jobs).toHaveLength(3);
});

it.each([
  ['a job that must be alone', { kind: 'alone' }],
  ['a timing', { kind: 'timing', patienceSeconds: 3600 }],
  ['a job that needs its memory', { kind: 'shared', bytes: 6 * GiB }],
])('gives way, while it is idle, to %s', async (_, claim) => {
  const resident = startResident(setup, card, { kind: 'shared', bytes: GiB, graceSeconds: 0 }, GiB, 3_600_000);
  await resident.run([sumOf(1)]);
  expect(await withLease(card, claim, async () => resident.state())).toBe('retired');
});

it('begins a batch again after it was evicted, and ends it when the work is stopped', async () => {
  replays = openReplays({ ...setup, allowance: { ...setup.allowance, kernelSeconds: 100 } }, card, modules);
  const stop = new AbortController();
  const replayed = replays.replay([sumOf(1, 'endless')], stop.signal).catch((error) => error);
  await vi.waitFor(() => expect(jobs).toHaveLength(1), 60_000);
  await withLease(card, { kind: 'alone' }, async () => {});
  await vi.waitFor(() => expect(jobs).toHaveLength(2), 60_000);
  stop.abort(new Error('superseded'));
  expect(await replayed).toMatchObject({ message: 'superseded' });
  expect(await isFree('device')).toBe(true);
});

it('leaves the GPU by itself when no batch comes', async () => {
  const resident = startResident(setup, card, { kind: 'shared', bytes: 0 }, MiB, 1);
  await resident.run([sumOf(1)]);
  expect(await withLease(card, { kind: 'idle' }, async () => resident.state())).toBe('retired');
});

it("fails with the replayer's own words when it cannot start", async () => {
  const withoutDriver = await openSandbox(cpuSettings.sandbox);
  const run = (job) => withoutDriver.run({ ...job, gpu: 'none', env: { LD_LIBRARY_PATH: '/nowhere' } });
  replays = openReplays({ ...setup, sandbox: { ...setup.sandbox, run } }, card, modules);
  await expect(replays.replay([sumOf(1)])).rejects.toThrow(/ran nothing: (no NVIDIA driver|starting the driver)/);
});

describe.skipIf(whyNoDocker)(whyNoDocker ? `in Docker (skipped: ${whyNoDocker})` : 'in Docker', () => {
  let inDocker: typeof setup;
  beforeAll(async () => {
    const engine = await startDockerEngine();
    inDocker = await onStandInDriver(await openSandbox(sandboxSettingsFromEnv({ ...process.env, ...engine.env })));
    return engine.stop;
  });

  it('runs one batch after another in the same container', async () => {
    replays = openReplays(inDocker, card, modules);
    await expectRightSums(replays.replay, [1, 3]);
    await expectRightSums(replays.replay, [5]);
    expect(inDocker.jobs).toHaveLength(1);
  });
});
