import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { DataPattern } from '../../core/tasks/reference/data.ts';
import { bytesOf, type ElementType } from '../../core/tasks/reference/element.ts';
import type { Trial, TrialBuffer } from '../../workers/lanes/lane.ts';
import { compiledOnce, nativeSources, nativeTools, toolsRoot } from '../../workers/lanes/native-tools.ts';
import type { ReplayerSetup } from '../../workers/lanes/replayer.ts';
import type { Job, Sandbox } from '../../workers/sandbox/job/sandbox.ts';
import { openSandbox } from '../../workers/sandbox/open-sandbox.ts';
import { packageRoot } from '../../workers/system/package-root.ts';
import { cpuSettings } from './cpu-grader.ts';

const folder = join(packageRoot, 'test/lane');

async function compileDriver(sandbox: Sandbox): Promise<string> {
  const recipe = await readFile(join(folder, 'stand-in-driver.cpp'), 'utf8');
  return compiledOnce(sandbox, cpuSettings.cache, { kind: 'stand-in-driver', recipe }, async (collectInto) => {
    const { stderr } = await sandbox.run({
      command: 'nvcc -O2 -shared -Xcompiler -fPIC -cudart none -o /out/libcuda.so.1 /test/stand-in-driver.cpp'.split(
        ' ',
      ),
      mounts: [nativeSources, { source: folder, target: '/test', mode: 'read' }],
      collectInto,
    });
    if (stderr) throw new Error(stderr);
  });
}

/** The real GPU replayer in `sandbox`, with test/lane/stand-in-driver.cpp for its driver. `jobs` lists its processes. */
export async function onStandInDriver(sandbox: Sandbox): Promise<ReplayerSetup & { jobs: Job[] }> {
  const compiler = await openSandbox(cpuSettings.sandbox);
  const [tools, driver] = await Promise.all([
    nativeTools(compiler, cpuSettings.cache, { 'gpu-replayer': '-O3 /native/replayer/gpu-replayer.cpp -ldl -pthread' }),
    compileDriver(compiler),
  ]);
  const jobs: Job[] = [];
  function run(job: Job) {
    jobs.push(job);
    const mounts = [...(job.mounts ?? []), { source: driver, target: '/driver', mode: 'read' } as const];
    return sandbox.run({ ...job, mounts, gpu: 'none', env: { ...job.env, LD_LIBRARY_PATH: '/driver' } });
  }
  return {
    jobs,
    sandbox: { ...sandbox, run },
    allowance: cpuSettings.allowance,
    mounts: [{ source: tools, target: toolsRoot, mode: 'read' }],
    pathOf: ({ cubin }) => cubin,
  };
}

const count = 5000;

export function bufferOf(
  type: ElementType,
  pattern: TrialBuffer['pattern'],
  more: Partial<TrialBuffer> = {},
): TrialBuffer {
  const bytes = count * bytesOf(type);
  const plain = { padBytes: 4096, symbol: null, restByte: 0, returnBytes: 0, poisoned: false };
  return { type, pattern, bytes, filledBytes: bytes, ...plain, ...more };
}

export const fractions = (seed: number): DataPattern => ({ kind: 'fractions', seed });
export const sampled = [0, 17, 18, count - 1];

/** The output is added to, so it has to be reset before each launch. */
export function sumOf(seed: number, symbol = 'addOnce'): Trial {
  const output = bufferOf('f32', { kind: 'byte', value: 0 }, { sampled });
  const launch = {
    kind: 'launch',
    module: { cubin: 'student.cubin' },
    symbol,
    grid: [1, 1, 1],
    block: [1, 1, 1],
    sharedBytes: 0,
    cooperative: false,
    parameters: Buffer.from(Int32Array.of(0, 0, 0, 0, 0, 0, count).buffer),
    parameterOffsets: [0, 8, 16, 24],
    pointers: [0, 1, 2].map((buffer) => ({ at: 8 * buffer, buffer, offset: 0 })),
  };
  return { buffers: [bufferOf('f32', fractions(seed)), bufferOf('f32', fractions(seed + 1)), output], steps: [launch] };
}
