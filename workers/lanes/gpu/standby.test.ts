import { appendFile, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { trialOf } from '../../../test/support/captured-tools.ts';
import { isFree, untilWaiting, withOwnLocks } from '../../../test/support/lease-probes.ts';
import { openSandbox } from '../../sandbox/open-sandbox.ts';
import type { Job } from '../../sandbox/sandbox.ts';
import { graderSettingsFromEnv } from '../../settings.ts';
import { withLease } from './lease.ts';
import { standBy } from './standby.ts';

const { allowance, sandbox: settings } = graderSettingsFromEnv(process.env);
const sandbox = await openSandbox(settings);
withOwnLocks();

/** Speaks as the replayer does, in a real sandbox, and reports the plan that it was given. */
const pause = (cues: number) => `echo waiting >&2; until (($(wc -c </plan/cue) >= ${cues})); do sleep 0.01; done`;
const answer = `cp "$1" /out/report; echo '{"status":"ok","error":"","outputs":[]}' >/out/0.json`;
const wellBehaved = `${pause(1)}; ${pause(2)}; ${answer}`;

function start(script: string, patienceMs?: number) {
  const jobs = { running: 0, plan: '' };
  const run = (job: Job) => {
    jobs.running++;
    jobs.plan = job.mounts?.at(-1)?.source ?? '';
    return sandbox.run(job).finally(() => jobs.running--);
  };
  const setup = { sandbox: { ...sandbox, run }, allowance, mounts: [], pathOf: () => '/a.cubin' };
  const command = ['bash', '-c', script, 'replayer'];
  return { jobs, standby: standBy(setup, { command, gpu: 'none', slowdown: 1 }, 'a', patienceMs) };
}

it('waits with no lease, and then runs a plan that was made after it started', async () => {
  const { jobs, standby } = start(wellBehaved);
  await standby.settled;
  expect([jobs.running, await isFree('exclusive'), await isFree('exclusive', 'a-counters')]).toEqual([1, true, true]);
  const batch = await standby.run([trialOf('_Z4late')]);
  expect(batch).toMatchObject({ replayed: [{ status: 'ok' }], report: expect.stringContaining('_Z4late') });
  expect(await standby.run([trialOf('_Z5again')])).toBeNull();
  await standby.close();
  expect(jobs.running).toBe(0);
});

it('measures only once the sharers have left, and frees the GPU before its process ends', async () => {
  const { jobs, standby } = start(`${wellBehaved}; ${pause(3)}`);
  await standby.settled;
  const { batch } = await withLease('a', 'shared', async () => {
    const batch = standby.run([trialOf('_Z4late')]);
    await untilWaiting('profilers', 1);
    expect(await readFile(join(jobs.plan, 'cue'), 'utf8')).toHaveLength(1);
    return { batch };
  });
  await withLease('a', 'shared', () => appendFile(join(jobs.plan, 'cue'), '.'));
  expect(await batch).toMatchObject({ replayed: [{ status: 'ok' }] });
});

it("lets new jobs onto the GPU for as long as it has to wait for another's warm-up", async () => {
  const { standby } = start(wellBehaved);
  await standby.settled;
  const { batch } = await withLease('a', 'shared', () =>
    withLease('a-counters', 'exclusive', async () => {
      const batch = standby.run([trialOf('_Z4late')]);
      await untilWaiting('sharers', 1);
      await untilWaiting('profilers', 0);
      expect(await withLease('a', 'shared', async () => 'ran')).toBe('ran');
      return { batch };
    }),
  );
  expect(await batch).toMatchObject({ replayed: [{ status: 'ok' }] });
});

it('does not start while another profiler has the GPU', async () => {
  const { jobs, standby } = await withLease('a', 'exclusive', async () => {
    const started = start(wellBehaved);
    await untilWaiting('sharers', 1);
    expect(started.jobs.running).toBe(0);
    return started;
  });
  await standby.settled;
  expect(jobs.running).toBe(1);
  await standby.close();
  expect(jobs.running).toBe(0);
});

it.each([
  ['at once', 'exit 1'],
  ['in its warm-up', `${pause(1)}; exit 1`],
  ['while it waits', `${pause(1)}; echo waiting >&2; exit 1`],
])('answers null if the process ends %s', async (_, script) => {
  const { jobs, standby } = start(script);
  await standby.settled;
  await vi.waitFor(() => expect(jobs.running).toBe(0), 120_000);
  expect(await standby.run([trialOf('_Z4late')])).toBeNull();
  await standby.close();
});

it('gives up its process when no plan comes', async () => {
  const { jobs, standby } = start(wellBehaved, 1);
  await standby.settled;
  await vi.waitFor(() => expect(jobs.running).toBe(0), 120_000);
  expect(await standby.run([trialOf('_Z4late')])).toBeNull();
  await standby.close();
});
