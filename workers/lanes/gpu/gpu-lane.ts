import { join } from 'node:path';
import { z } from 'zod';
import { nowhere } from '../../../core/evidence.ts';
import { fact } from '../../places.ts';
import type { Mount, Sandbox } from '../../sandbox/sandbox.ts';
import { allFinished } from '../../scratch.ts';
import type { GraderSettings } from '../../settings.ts';
import type { Engine, LoadedEngine } from '../cpu/engine.ts';
import { inspect as inspectOnCpu } from '../cpu/inspect.ts';
import { countLines } from '../cpu/profile.ts';
import { checks, type Executor, engineChecks, type Lane } from '../lane.ts';
import { nativeTools, toolsRoot } from '../native-tools.ts';
import { lastWords, type ReplayerSetup, replayAll } from '../replayer.ts';
import { openBench } from './bench.ts';
import { inspect } from './inspect.ts';
import { withLease } from './lease.ts';
import { profile, profilerOf, startProfiler } from './profile.ts';
import type { Standby } from './standby.ts';

export class NoGpuError extends Error {
  override name = 'NoGpuError';
}

const oldestArchitecture = 75;

const deviceSchema = z.object({
  name: z.string(),
  architecture: z.string().regex(/^sm_\d+$/),
  multiprocessors: z.int().positive(),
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

export async function openGpuLane(
  given: Sandbox,
  engine: Promise<Engine>,
  { cache, allowance }: GraderSettings,
): Promise<Lane> {
  const sandbox = withOneQueue(given);
  const [folder, sanitizer, ncu] = await Promise.all([
    nativeTools(sandbox, cache, { 'gpu-replayer': '-O3 /native/replayer/gpu-replayer.cpp -ldl -pthread' }),
    versionOf(sandbox, 'compute-sanitizer'),
    versionOf(sandbox, 'ncu'),
  ]);
  const tools: Mount = { source: folder, target: toolsRoot, mode: 'read' };
  const replayer = `${toolsRoot}/gpu-replayer`;
  const described = await sandbox
    .run({ command: [replayer, 'device'], mounts: [tools], gpu: 'compute' })
    .catch((cause: Error) => {
      if (!cause.message.includes('could not select device driver')) throw cause;
      throw new NoGpuError('Docker has no GPU to give. It needs the NVIDIA Container Toolkit.', { cause });
    });
  if (described.exitCode !== 0) throw new NoGpuError(`No NVIDIA GPU works in the sandbox (${lastWords(described)}).`);
  if (!sanitizer) throw new NoGpuError('compute-sanitizer is not installed. It comes with the full CUDA toolkit.');
  const { uuid, ...device } = deviceSchema.parse(JSON.parse(described.stdout));
  if (Number(device.architecture.slice('sm_'.length)) < oldestArchitecture) {
    throw new NoGpuError(
      `The ${device.name} is ${device.architecture}, and sm_${oldestArchitecture} or later is needed.`,
    );
  }
  const recipe = { 'poison.cubin': `-cubin -arch=${device.architecture} /native/replayer/poison.cu` };
  const kernels: Mount = { source: await nativeTools(sandbox, cache, recipe), target: '/kernels', mode: 'read' };
  const shared = <T>(work: () => Promise<T>): Promise<T> => withLease(uuid, 'shared', work);

  const executorFor = (built: string, loaded: LoadedEngine): Executor & Pick<Standby, 'close'> => {
    const setup: ReplayerSetup = {
      sandbox,
      allowance,
      mounts: [tools, kernels, { source: join(built, 'modules'), target: '/modules', mode: 'read' }],
      pathOf: (module) => `/${module.cubin}`,
    };
    let standby: Standby | undefined;
    /** For work that found the device's memory full, of which the profiler holds a part. */
    async function alone<T>(work: () => Promise<T>): Promise<T> {
      await standby?.close();
      return withLease(uuid, 'exclusive', work);
    }
    return {
      close: async () => standby?.close(),
      runProgram: (_program, job, isAlone) => (isAlone ? alone : shared)(() => sandbox.run({ ...job, gpu: 'compute' })),
      async replay(trials) {
        if (trials.length === 0) return [];
        const plainly = () => replayAll(setup, { command: [replayer, 'plain'], gpu: 'compute', slowdown: 1 }, trials);
        const replayed = await shared(plainly);
        const wasCrowded = replayed.some(({ error }) => error.includes('CUDA_ERROR_OUT_OF_MEMORY'));
        return wasCrowded ? alone(plainly) : replayed;
      },
      async inspect(inspections) {
        // synccheck misses a barrier that some threads skip if they end soon after, which the CPU engine sees.
        const watched = inspections.filter(({ check }) => ['synccheck', ...engineChecks].includes(check));
        const needsGpu = inspections.some(({ check }) => checks.some((tool) => tool === check));
        const [found, seen] = await allFinished([
          needsGpu ? shared(() => inspect(setup, inspections)) : [],
          inspectOnCpu(loaded, watched, 1),
        ]);
        return inspections.map((inspection, i) => {
          const more = seen[watched.indexOf(inspection)] ?? [];
          return more.length > 0 ? [...(found[i] ?? []), ...more] : (found[i] ?? null);
        });
      },
      openBench: () => openBench(setup, cache, { uuid, architecture: device.architecture }),
      expectProfile() {
        if (ncu) standby ??= startProfiler(setup, uuid);
      },
      async profile(trials, own) {
        if (!ncu) return trials.map(() => fact('not-measured/no-profiler', nowhere));
        // ncu's figures are for the whole kernel. The CPU engine tells which lines they come from.
        const [profiled, lines] = await allFinished([
          profile(profilerOf(setup, uuid, standby), trials),
          countLines(loaded, trials.slice(0, own)),
        ]);
        return profiled.map((result, i) => ('profile' in result ? { ...result, lines: lines[i] ?? [] } : result));
      },
    };
  };
  return {
    id: 'gpu',
    device,
    tools: { 'compute-sanitizer': sanitizer, ...(ncu && { ncu }) },
    withExecutor: async (built, folder, work) =>
      (await engine)(built, folder, (loaded) => {
        const executor = executorFor(folder, loaded);
        return work(executor).finally(executor.close);
      }),
  };
}
