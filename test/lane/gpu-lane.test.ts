import { mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import type { Engine, LoadedEngine } from '../../workers/lanes/cpu/engine.ts';
import { openGpuLane } from '../../workers/lanes/gpu/gpu-lane.ts';
import { withLease } from '../../workers/lanes/gpu/lease/lease.ts';
import type { Built, Program } from '../../workers/programs/built.ts';
import { GiB } from '../../workers/sandbox/job/limits.ts';
import type { Job, Outcome } from '../../workers/sandbox/job/sandbox.ts';
import { openSandbox } from '../../workers/sandbox/open-sandbox.ts';
import { graderSettingsFromEnv } from '../../workers/settings/grader-settings.ts';
import { cardNamed } from '../support/captured-tools.ts';
import { withOwnLocks } from '../support/lease-probes.ts';
import { onStandInDriver, sumOf } from '../support/stand-in-driver.ts';
import { temporaryFolder } from '../support/temporary-folder.ts';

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

async function openPlayedLane() {
  const setup = await onStandInDriver(real);
  async function run(job: Job): Promise<Outcome> {
    if (job.command.includes('--version') && job.command[0] !== 'bash') return saying('Version 2025.3.1');
    if (job.command[1] === 'device') return saying(JSON.stringify(device));
    if (job.command[1] === 'free') return saying(`${7 * GiB}`);
    if (job.command[0] === 'program') return saying(job.env?.WARPGRADE_DEVICE_BYTES ?? '');
    return (job.gpu ? setup.sandbox : real).run(job);
  }
  const engine: Engine = (_built, _folder, work) => work({} as LoadedEngine);
  return { jobs: setup.jobs, lane: await openGpuLane({ ...real, run }, Promise.resolve(engine), settings) };
}

it("compiles our own kernels for the device, and gives the replayer those and the driver's setting", async () => {
  const { lane, jobs } = await openPlayedLane();
  const built = await temporaryFolder();
  await mkdir(join(built, 'modules'));
  await lane.withExecutor({} as Built, built, (executor) => executor.replay([sumOf(1)]));

  expect(jobs).toMatchObject([{ env: { CUDA_DEVICE_MAX_CONNECTIONS: '1' } }]);
  const kernels = jobs[0]?.mounts?.find(({ target }) => target === '/kernels')?.source ?? '';
  expect((await readFile(join(kernels, 'poison.cubin'))).includes('.text.warpgrade_poison\0')).toBe(true);
  expect((await readFile(join(kernels, 'data.cubin'))).includes('.text.count_changes_4\0')).toBe(true);
});

it('does not wait for the GPU when it has nothing to run', async () => {
  const { lane } = await openPlayedLane();
  const answers = await withLease(cardNamed(device.uuid), { kind: 'alone' }, () =>
    lane.withExecutor({} as Built, '/built', (executor) => Promise.all([executor.replay([]), executor.inspect([])])),
  );
  expect(answers).toEqual([[], []]);
});

it('lets a program on an 8 GB card have no more than the card has free', async () => {
  const { lane } = await openPlayedLane();
  const { stdout } = await lane.withExecutor({} as Built, '/built', (executor) =>
    executor.runProgram({} as Program, { command: ['program'] }),
  );
  expect(Number(stdout)).toBe(6.5 * GiB);
});
