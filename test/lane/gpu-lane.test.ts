import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import type { Engine, LoadedEngine } from '../../workers/lanes/cpu/engine.ts';
import { openGpuLane } from '../../workers/lanes/gpu/gpu-lane.ts';
import { acquire, withLease } from '../../workers/lanes/gpu/lease/lease.ts';
import type { Built, Program } from '../../workers/programs/built.ts';
import { GiB } from '../../workers/sandbox/job/limits.ts';
import type { Job, Outcome } from '../../workers/sandbox/job/sandbox.ts';
import { openSandbox } from '../../workers/sandbox/open-sandbox.ts';
import { graderSettingsFromEnv } from '../../workers/settings/grader-settings.ts';
import { cardNamed, passed, playingBack, type ToolRun, trialOf } from '../support/captured-tools.ts';
import { withOwnLocks } from '../support/lease-probes.ts';

const settings = graderSettingsFromEnv(process.env);
const real = await openSandbox(settings.sandbox);
withOwnLocks();

const saying = (stdout: string): Outcome => ({ exitCode: 0, stoppedBy: null, stdout, stderr: '', truncated: false });
const device = {
  name: 'NVIDIA H100 80GB HBM3',
  architecture: 'sm_90',
  multiprocessors: 132,
  uuid: 'abcd',
  memoryBytes: 8 * GiB,
};

async function openPlayedLane(answer: () => ToolRun = () => ({ results: [passed] })) {
  const { setup, asked } = playingBack(answer);
  async function run(job: Job): Promise<Outcome> {
    if (job.command.includes('--version') && job.command[0] !== 'bash') return saying('Version 2025.3.1');
    if (job.command[1] === 'device') return saying(JSON.stringify(device));
    if (job.command[1] === 'free') return saying(`${7 * GiB}`);
    if (job.command[0] === 'program') return saying(job.env?.WARPGRADE_DEVICE_BYTES ?? '');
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

it('does not wait for the GPU when it has nothing to run', async () => {
  const { lane } = await openPlayedLane();
  const answers = await withLease(cardNamed(device.uuid), { kind: 'alone' }, () =>
    lane.withExecutor({} as Built, '/built', (executor) => Promise.all([executor.replay([]), executor.inspect([])])),
  );
  expect(answers).toEqual([[], []]);
});

const timedOut = { status: 'timeout', error: '', outputs: [] };

it('tries a kernel that timed out beside others alone, and believes that answer', async () => {
  const answers = [timedOut, passed];
  const { lane, asked } = await openPlayedLane(() => ({ results: answers.splice(0, 1) }));
  const neighbour = await acquire(cardNamed(device.uuid), { kind: 'shared', bytes: 0 });
  const replayed = lane.withExecutor({} as Built, '/built', (executor) => executor.replay([trialOf('_Z4slow')]));
  await once(neighbour.wanted, 'abort');
  expect(asked).toHaveLength(1);
  await neighbour.release();
  expect(await replayed).toMatchObject([{ status: 'ok' }]);
});

it('clears the GPU for an endless kernel only once', async () => {
  const { lane, asked } = await openPlayedLane(() => ({ results: [timedOut] }));
  const replayed = await lane.withExecutor({} as Built, '/built', async (executor) => [
    ...(await executor.replay([trialOf('_Z7endless')])),
    ...(await executor.replay([trialOf('_Z7endless')])),
  ]);
  expect(replayed).toMatchObject([{ status: 'timeout' }, { status: 'timeout' }]);
  expect(asked).toHaveLength(3);
});

it('lets a program on an 8 GB card have no more than the card has free', async () => {
  const { lane } = await openPlayedLane();
  const { stdout } = await lane.withExecutor({} as Built, '/built', (executor) =>
    executor.runProgram({} as Program, { command: ['program'] }),
  );
  expect(Number(stdout)).toBe(6.5 * GiB);
});
