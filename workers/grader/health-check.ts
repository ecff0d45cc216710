import { randomInt } from 'node:crypto';
import { join } from 'node:path';
import { type DataPattern, readerOf } from '../../core/tasks/reference/data.ts';
import type { Lane, Trial, TrialBuffer } from '../lanes/lane.ts';
import type { DeviceModule } from '../programs/built.ts';
import type { Sandbox } from '../sandbox/job/sandbox.ts';
import { build } from '../stages/build/build.ts';
import { readBuilt } from '../stages/build/read-built.ts';
import { packageRoot } from '../system/package-root.ts';
import { withScratch } from '../system/scratch.ts';
import { packFolder, unpackFolder } from '../system/tar-folder.ts';

const source = join(packageRoot, 'workers/grader/known-kernel');
/** The blocks are enough to reach every multiprocessor of any GPU. */
const blocks = 2048;
const threads = 256;

function trialOf(module: DeviceModule, inputs: DataPattern[]): Trial {
  const floats = (count: number, pattern: TrialBuffer['pattern'], isOutput: boolean): TrialBuffer => ({
    type: 'f32',
    bytes: 4 * count,
    filledBytes: 4 * count,
    pattern,
    padBytes: 0,
    symbol: null,
    restByte: 0,
    returnBytes: isOutput ? 4 * count : 0,
    poisoned: isOutput,
  });
  return {
    buffers: [
      ...inputs.map((pattern) => floats(blocks * threads, pattern, false)),
      floats(blocks, { kind: 'byte', value: 0xff }, true),
    ],
    steps: [
      {
        kind: 'launch',
        module,
        symbol: 'known',
        grid: [blocks, 1, 1],
        block: [threads, 1, 1],
        sharedBytes: 0,
        cooperative: false,
        parameters: Buffer.alloc(24),
        parameterOffsets: [0, 8, 16],
        pointers: [0, 1, 2].map((buffer) => ({ at: 8 * buffer, buffer, offset: 0 })),
      },
    ],
  };
}

async function runKnownKernel(lane: Lane, folder: string): Promise<void> {
  const built = await readBuilt(folder);
  const module = built.programs[0]?.modules[0];
  if (!module) throw new Error(`A known kernel did not build: ${built.failures[0]?.message ?? 'nvcc made nothing'}`);
  const fresh = (): DataPattern => ({ kind: 'integers', seed: randomInt(2 ** 31), range: 31 });
  const left = fresh();
  const right = fresh();
  const [replayed] = await lane.withExecutor(built, folder, (executor) =>
    executor.replay([trialOf(module, [left, right])]),
  );
  const sums = replayed?.outputs.get(2);
  if (!sums)
    throw new Error(`A known kernel did not run on ${lane.device.name}: ${replayed?.error || replayed?.status}`);

  const leftAt = readerOf(left, 'f32');
  const rightAt = readerOf(right, 'f32');
  for (let block = 0; block < blocks; block++) {
    let sum = 0;
    for (let i = block * threads; i < (block + 1) * threads; i++) sum += leftAt(i) * rightAt(i);
    if (sums.at(block) !== sum) {
      throw new Error(`A known kernel gave ${sums.at(block)} instead of ${sum} on ${lane.device.name}.`);
    }
  }
}

/**
 * Makes the grader's health check. Its first run also tests the compiler, by building the kernel as a submission is
 * built. Later runs reuse that build.
 */
export function healthCheck(sandbox: Sandbox, lane: Lane): () => Promise<void> {
  let packedBuild: Buffer | undefined;
  return () =>
    withScratch(async (into) => {
      if (packedBuild) await unpackFolder([packedBuild], into);
      else await build({ source, into, sandbox, architecture: lane.device.architecture });
      await runKnownKernel(lane, into);
      packedBuild ??= await packFolder(into).concat();
    });
}
