import { expect, it } from 'vitest';
import { type DataPattern, dataPeriod, readerOf } from '../../core/tasks/reference/data.ts';
import type { TrialBuffer } from '../../workers/lanes/lane.ts';
import { nativeTools, toolsRoot } from '../../workers/lanes/native-tools.ts';
import { runBatch } from '../../workers/lanes/replayer.ts';
import { openSandbox } from '../../workers/sandbox/open-sandbox.ts';
import { cpuSettings } from '../support/cpu-grader.ts';

it('fills a buffer of several periods by copying, with the data that the worker expects', async () => {
  const sandbox = await openSandbox(cpuSettings.sandbox);
  const tools = await nativeTools(sandbox, cpuSettings.cache, {
    'gpu-replayer': '-O3 /native/replayer/gpu-replayer.cpp -ldl -pthread',
  });
  const mounts = [
    { source: tools, target: toolsRoot, mode: 'read' },
    { source: import.meta.dirname, target: '/test', mode: 'read' },
  ];
  const script =
    'nvcc -shared -Xcompiler -fPIC -cudart none -o libcuda.so.1 /test/stand-in-driver.cpp && LD_LIBRARY_PATH=/tmp exec "$@"';
  const command = ['bash', '-c', script, 'bash', `${toolsRoot}/gpu-replayer`, 'profiled'];

  const filled = 3 * dataPeriod + 1000;
  const count = filled + 50;
  const pattern: DataPattern = { kind: 'integers', seed: 7, range: 31 };
  const floats = { type: 'f32', bytes: 4 * count, padBytes: 4096, symbol: null, restByte: 0, returnBytes: 2 ** 16 };
  const buffers: TrialBuffer[] = [
    { ...floats, pattern, filledBytes: 4 * filled, poisoned: false },
    { ...floats, pattern: { kind: 'byte', value: 0xff }, filledBytes: 4 * count, poisoned: true },
  ];
  const copy = { kind: 'copy', from: { buffer: 0, offset: 0 }, to: { buffer: 1, offset: 0 }, bytes: 4 * (count - 3) };
  const setup = { sandbox, allowance: cpuSettings.allowance, mounts, pathOf: () => '' };
  const { replayed } = await runBatch(setup, { command, gpu: 'none', slowdown: 1 }, [{ buffers, steps: [copy] }]);

  expect(replayed).toMatchObject([{ status: 'ok', gpuSeconds: expect.any(Number) }]);
  const [input, output] = [0, 1].map((buffer) => replayed[0].outputs.get(buffer));
  expect(input).toMatchObject({ changed: 0, firstUnchanged: 0, lastChanged: -1 });
  expect(output).toMatchObject({ changed: count - 3, firstUnchanged: count - 3, lastChanged: count - 4 });
  const indices = input.ranges.flatMap(({ from, to }) => [from, to - 1]);
  expect(indices.map(input.at)).toEqual(indices.map(readerOf(pattern, 'f32', filled)));
});
