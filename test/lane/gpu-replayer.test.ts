import { beforeAll, expect, it } from 'vitest';
import { type DataPattern, dataPeriod, readerOf } from '../../core/tasks/reference/data.ts';
import { decoders, type ElementType, isFloat } from '../../core/tasks/reference/element.ts';
import { clockSeries } from '../../workers/lanes/gpu/benchmarker.ts';
import type { TrialBuffer } from '../../workers/lanes/lane.ts';
import { toolsRoot } from '../../workers/lanes/native-tools.ts';
import { type ReplayerRun, type ReplayerSetup, runBatch } from '../../workers/lanes/replayer.ts';
import { openSandbox } from '../../workers/sandbox/open-sandbox.ts';
import { cpuSettings } from '../support/cpu-grader.ts';
import { bufferOf, fractions, onStandInDriver, sampled, sumOf } from '../support/stand-in-driver.ts';

let setup: ReplayerSetup;

beforeAll(async () => {
  setup = await onStandInDriver(await openSandbox(cpuSettings.sandbox));
});

const runIn = (mode: string): ReplayerRun => ({
  command: [`${toolsRoot}/gpu-replayer`, mode],
  gpu: 'none',
  slowdown: 1,
});

it('fills a buffer of several periods by copying, with the data that the worker expects', async () => {
  const filled = 3 * dataPeriod + 1000;
  const count = filled + 50;
  const pattern: DataPattern = { kind: 'integers', seed: 7, range: 31 };
  const floats = { type: 'f32', bytes: 4 * count, padBytes: 4096, symbol: null, restByte: 0, returnBytes: 2 ** 16 };
  const buffers: TrialBuffer[] = [
    { ...floats, pattern, filledBytes: 4 * filled, poisoned: false },
    { ...floats, pattern: { kind: 'byte', value: 0xff }, filledBytes: 4 * count, poisoned: true },
  ];
  const copy = { kind: 'copy', from: { buffer: 0, offset: 0 }, to: { buffer: 1, offset: 0 }, bytes: 4 * (count - 3) };
  const { replayed } = await runBatch(setup, runIn('profiled'), [{ buffers, steps: [copy] }]);

  expect(replayed).toMatchObject([{ status: 'ok', gpuSeconds: expect.any(Number) }]);
  const [input, output] = [0, 1].map((buffer) => replayed[0].outputs.get(buffer));
  expect(input).toMatchObject({ changed: 0, firstUnchanged: 0, lastChanged: -1 });
  expect(output).toMatchObject({ changed: count - 3, firstUnchanged: count - 3, lastChanged: count - 4 });
  const indices = input.ranges.flatMap(({ from, to }) => [from, to - 1]);
  expect(indices.map(input.at)).toEqual(indices.map(readerOf(pattern, 'f32', filled)));
});

it('times each launch on its own data, with its output reset and its module loaded again', async () => {
  const seeds = [10, 20, 30];
  const [results] = await clockSeries(setup, runIn('timed'), [seeds.map((seed) => sumOf(seed))]);

  expect(results.map(({ nanoseconds }) => nanoseconds)).toEqual([1000, 1000, 1000]);
  const expected = seeds.map((seed) => {
    const [a, b] = [seed, seed + 1].map((one) => readerOf(fractions(one), 'f32'));
    return sampled.map((index) => Math.fround(a(index) + b(index)));
  });
  expect(results.map(({ outputs }) => sampled.map(outputs.get(2).at))).toEqual(expected);
});

it('generates on the device the very data that the host would, for every type', async () => {
  const seed = 0xfedc_ba98;
  const buffers = (Object.keys(decoders) as ElementType[]).flatMap((type) => {
    const patterns: DataPattern[] = [
      { kind: 'integers', seed, range: 31 },
      { kind: 'positive-integers', seed, range: 31 },
      { kind: 'indices', seed, range: 100, first: 3 },
      { kind: 'cycle', period: 7, first: 1 },
      ...(isFloat(type) ? [fractions(seed), { kind: 'positive-fractions', seed } as const] : []),
    ];
    return patterns.map((pattern) => bufferOf(type, pattern, { returnBytes: 2 ** 16 }));
  });
  const trial = sumOf(1);
  const [[{ outputs }]] = await clockSeries(setup, runIn('timed'), [
    [{ ...trial, buffers: [...trial.buffers, ...buffers] }],
  ]);

  // The replayer counts changes against the host's generator.
  expect(buffers.map((_, position) => outputs.get(3 + position).changed)).toEqual(buffers.map(() => 0));
});

it('ends a series at its first failure, and still times the series after it', async () => {
  const series = [[sumOf(1), sumOf(2, 'fault'), sumOf(3)], [sumOf(4, 'absent'), sumOf(5)], [sumOf(6)]];
  const results = await clockSeries(setup, runIn('timed'), series);
  expect(results.map((own) => own.map(({ status }) => status))).toEqual([['ok', 'crashed'], ['not-run'], ['ok']]);
  expect(results[1][0]).toMatchObject({ nanoseconds: null, error: 'finding the kernel: NOT_FOUND' });
});
