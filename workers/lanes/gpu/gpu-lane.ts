import { join } from 'node:path';
import { z } from 'zod';
import type { Mount, Sandbox } from '../../sandbox/job/sandbox.ts';
import type { GraderSettings } from '../../settings/grader-settings.ts';
import type { Engine } from '../cpu/engine.ts';
import type { Lane } from '../lane.ts';
import { nativeTools, toolsRoot } from '../native-tools.ts';
import { failureMessage, type ReplayerSetup } from '../replayer.ts';
import { cuptiAdvice, findCupti, recorderWith } from './cupti.ts';
import { type Gpu, gpuExecutor } from './gpu-executor.ts';
import { isBacklogged } from './lease/lease.ts';
import { noGpuReason } from './no-gpu.ts';
import { sanitizerProblem } from './sanitizer/sanitizer-options.ts';

export class NoGpuError extends Error {
  override name = 'NoGpuError';
}

const oldestArchitecture = 75;

const deviceSchema = z.object({
  name: z.string(),
  architecture: z.string().regex(/^sm_\d+$/),
  multiprocessors: z.int().positive(),
  memoryBytes: z.int().positive(),
  uuid: z.hex(),
});

async function versionOf(sandbox: Sandbox, tool: string): Promise<string | null> {
  const { stdout } = await sandbox.run({ command: [tool, '--version'] });
  return /Version (\S+)/.exec(stdout)?.[1] ?? null;
}

/**
 * The driver makes contexts one at a time, and most of that time goes on work queues. With one queue, and not eight,
 * a context costs a third. Streams then keep their meaning, but may not overlap.
 */
const withOneQueue = (sandbox: Sandbox): Sandbox => ({
  ...sandbox,
  run: (job) => sandbox.run({ ...job, env: { ...job.env, CUDA_DEVICE_MAX_CONNECTIONS: '1' } }),
});

/** Asks our replayer about the GPU, and throws `NoGpuError` if none works. */
async function askReplayer(sandbox: Sandbox, tools: Mount, question: 'device' | 'free'): Promise<unknown> {
  const outcome = await sandbox
    .run({ command: [`${toolsRoot}/gpu-replayer`, question], mounts: [tools], gpu: 'compute' })
    .catch((cause: Error) => {
      const reason = noGpuReason(cause.message);
      throw reason ? new NoGpuError(`${reason} (${cause.message})`, { cause }) : cause;
    });
  if (outcome.exitCode === 0) return JSON.parse(outcome.stdout);
  const said = failureMessage(outcome);
  throw new NoGpuError(`No NVIDIA GPU works in the sandbox (${said}). ${noGpuReason(said) ?? ''}`.trim());
}

export async function openGpuLane(given: Sandbox, engine: Promise<Engine>, settings: GraderSettings): Promise<Lane> {
  const { cache, allowance } = settings;
  const sandbox = withOneQueue(given);
  const [folder, sanitizer, ncu, cupti] = await Promise.all([
    nativeTools(sandbox, cache, { 'gpu-replayer': '-O3 /native/replayer/gpu-replayer.cpp -ldl -pthread' }),
    versionOf(sandbox, 'compute-sanitizer'),
    versionOf(sandbox, 'ncu'),
    findCupti(sandbox),
  ]);
  const tools: Mount = { source: folder, target: toolsRoot, mode: 'read' };
  const { uuid, memoryBytes, ...device } = deviceSchema.parse(await askReplayer(sandbox, tools, 'device'));
  if (!sanitizer) throw new NoGpuError('compute-sanitizer is not installed. It comes with the full CUDA toolkit.');
  if (!cupti) throw new NoGpuError(cuptiAdvice);
  const problem = await sanitizerProblem(sandbox, sanitizer);
  if (problem) throw new NoGpuError(problem);
  if (Number(device.architecture.slice('sm_'.length)) < oldestArchitecture) {
    throw new NoGpuError(
      `The ${device.name} is ${device.architecture}, and sm_${oldestArchitecture} or later is needed.`,
    );
  }
  const freeBytes = settings.freeDeviceBytes ?? z.int().parse(await askReplayer(sandbox, tools, 'free'));
  const recipe = {
    'poison.cubin': `-cubin -arch=${device.architecture} /native/replayer/poison.cu`,
    'data.cubin': `-cubin -arch=${device.architecture} /native/replayer/data.cu`,
  };
  const kernels: Mount = { source: await nativeTools(sandbox, cache, recipe), target: '/kernels', mode: 'read' };
  const gpu: Gpu = {
    card: { uuid, totalBytes: memoryBytes, freeBytes },
    architecture: device.architecture,
    sanitizerVersion: sanitizer,
    hasProfiler: ncu !== null,
    cache,
  };
  const setupFor = (modules: string): ReplayerSetup => ({
    sandbox,
    allowance,
    mounts: [tools, kernels, { source: modules, target: '/modules', mode: 'read' }],
    pathOf: (module) => `/${module.cubin}`,
  });
  return {
    id: 'gpu',
    pace: {
      // Each start of a replayer costs a CUDA context, so programs wait to share one.
      batching: { waitSeconds: 1.5, mostItems: 12 },
      // A kernel that only a smaller copy reaches goes to review. That is worth a longer wait where the grade is final.
      silenceSeconds: 10,
      hasProfilerQueue: true,
    },
    device,
    tools: { 'compute-sanitizer': sanitizer, ...(ncu && { ncu }) },
    recorder: await nativeTools(sandbox, cache, recorderWith(cupti)),
    freeDeviceBytes: freeBytes,
    isBacklogged: () => isBacklogged(gpu.card),
    withExecutor: async (built, folder, work) =>
      (await engine)(built, folder, (loaded) => {
        const modules = join(folder, 'modules');
        const executor = gpuExecutor(gpu, setupFor(modules), modules, loaded);
        return work(executor).finally(executor.close);
      }),
  };
}
