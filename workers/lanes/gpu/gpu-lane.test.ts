import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { passed, playingBack, trialOf } from '../../../test/support/captured-tools.ts';
import { withOwnLocks } from '../../../test/support/lease-probes.ts';
import type { Built } from '../../build/built.ts';
import { openSandbox } from '../../sandbox/open-sandbox.ts';
import type { Job, Outcome } from '../../sandbox/sandbox.ts';
import { graderSettingsFromEnv } from '../../settings.ts';
import type { Engine, LoadedEngine } from '../cpu/engine.ts';
import { openGpuLane } from './gpu-lane.ts';
import { withLease } from './lease.ts';

const settings = graderSettingsFromEnv(process.env);
const real = await openSandbox(settings.sandbox);
withOwnLocks();

const saying = (stdout: string): Outcome => ({ exitCode: 0, stoppedBy: null, stdout, stderr: '', truncated: false });
const device = { name: 'NVIDIA H100 80GB HBM3', architecture: 'sm_90', multiprocessors: 132, uuid: 'abcd' };

async function openPlayedLane() {
  const { setup, asked } = playingBack(() => ({ results: [passed] }));
  async function run(job: Job): Promise<Outcome> {
    if (job.command[1] === '--version') return saying('Version 2025.3.1');
    if (job.command[1] === 'device') return saying(JSON.stringify(device));
    return (job.gpu ? setup.sandbox : real).run(job);
  }
  const engine: Engine = (_built, _folder, work) => work({} as LoadedEngine);
  return { asked, lane: await openGpuLane({ ...real, run }, Promise.resolve(engine), settings) };
}

it("compiles our own kernel for the device, and gives the replayer that and the driver's setting", async () => {
  const { lane, asked } = await openPlayedLane();
  await lane.withExecutor({} as Built, '/built', (executor) => executor.replay([trialOf('_Z3add')]));

  expect(asked).toMatchObject([{ job: { env: { CUDA_DEVICE_MAX_CONNECTIONS: '1' } } }]);
  const kernels = asked[0]?.job.mounts?.find(({ target }) => target === '/kernels')?.source ?? '';
  expect((await readFile(join(kernels, 'poison.cubin'))).includes('.text.warpgrade_poison\0')).toBe(true);
});

it('does not wait for a profiler when it has nothing to run', async () => {
  const { lane } = await openPlayedLane();
  const answers = await withLease(device.uuid, 'exclusive', () =>
    lane.withExecutor({} as Built, '/built', (executor) => Promise.all([executor.replay([]), executor.inspect([])])),
  );
  expect(answers).toEqual([[], []]);
});
