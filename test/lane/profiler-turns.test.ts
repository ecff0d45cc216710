import { appendFile, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { acquire, isBacklogged, withLease } from '../../workers/lanes/gpu/lease/lease.ts';
import { runInTurn } from '../../workers/lanes/gpu/profiler/in-turn.ts';
import { standBy } from '../../workers/lanes/gpu/profiler/standby.ts';
import type { Job } from '../../workers/sandbox/job/sandbox.ts';
import { openSandbox } from '../../workers/sandbox/open-sandbox.ts';
import { graderSettingsFromEnv } from '../../workers/settings/grader-settings.ts';
import { cardNamed, trialOf } from '../support/captured-tools.ts';
import { isFree, withOwnLocks } from '../support/lease-probes.ts';

const { allowance, sandbox: settings } = graderSettingsFromEnv(process.env);
const sandbox = await openSandbox(settings);
const card = cardNamed('a');
withOwnLocks();

/** Speaks as the replayer does, in a real sandbox, and reports the plan that it was given. */
const pause = (cues: number) => `echo waiting >&2; until (($(wc -c </plan/cue) >= ${cues})); do sleep 0.01; done`;
const answer = `cp "$1" /out/report; echo '{"status":"ok","error":"","outputs":[]}' >/out/0.json`;
const wellBehaved = `${pause(1)}; ${pause(2)}; ${answer}`;

function replayerRunning(script: string) {
  const jobs = { running: 0, plan: '' };
  const run = (job: Job) => {
    jobs.running++;
    jobs.plan = job.mounts?.at(-1)?.source ?? '';
    return sandbox.run(job).finally(() => jobs.running--);
  };
  const setup = { sandbox: { ...sandbox, run }, allowance, mounts: [], pathOf: () => '/a.cubin' };
  const command = ['bash', '-c', script, 'replayer'];
  return { jobs, setup, run: { command, gpu: 'none' as const, slowdown: 1 } };
}

function start(script: string, maxIdleMs?: number) {
  const { jobs, setup, run } = replayerRunning(script);
  return { jobs, standby: standBy(setup, run, card, maxIdleMs) };
}

it('starts only the next profiler while another has the counters, and lets it measure in its turn', async () => {
  const measuring = await acquire(card, { kind: 'counters' });
  const { jobs, setup, run } = replayerRunning(`${pause(1)}; ${answer}`);
  const batches = ['_Z5first', '_Z6second'].map((symbol) => runInTurn(setup, run, card, [trialOf(symbol)]));
  await vi.waitFor(async () => expect([jobs.running, await isBacklogged(card)]).toEqual([1, true]), 120_000);
  expect(await readFile(join(jobs.plan, 'cue'), 'utf8')).toBe('');
  await measuring.release();
  expect(await Promise.all(batches)).toMatchObject([
    { report: expect.stringContaining('_Z5first') },
    { report: expect.stringContaining('_Z6second') },
  ]);
});

it('ends a profiler that waits for its turn when its examination is stopped', async () => {
  const measuring = await acquire(card, { kind: 'counters' });
  const stop = new AbortController();
  const { jobs, setup, run } = replayerRunning(`${pause(1)}; ${answer}`);
  const batch = runInTurn({ ...setup, signal: stop.signal }, run, card, [trialOf('_Z5first')]);
  await vi.waitFor(() => expect(jobs.running).toBe(1), 120_000);
  stop.abort(new Error('cancelled'));
  await expect(batch).rejects.toThrow('cancelled');
  expect(jobs.running).toBe(0);
  await measuring.release();
});

it('waits without the counters, and then runs a plan that was made after it started', async () => {
  const { jobs, standby } = start(wellBehaved);
  await standby.settled;
  expect([jobs.running, await isFree('counters')]).toEqual([1, true]);
  const batch = await standby.run([trialOf('_Z4late')]);
  expect(batch).toMatchObject({ replayed: [{ status: 'ok' }], report: expect.stringContaining('_Z4late') });
  expect(await standby.run([trialOf('_Z5again')])).toBeNull();
  await standby.close();
  expect(jobs.running).toBe(0);
});

it('measures beside a program, and frees the counters before its process ends', async () => {
  const program = await acquire(card, { kind: 'shared', bytes: 0 });
  const { jobs, standby } = start(`${wellBehaved}; ${pause(3)}`);
  await standby.settled;
  const batch = standby.run([trialOf('_Z4late')]);
  await vi.waitFor(async () => expect(await readFile(join(jobs.plan, 'cue'), 'utf8')).toHaveLength(2), 120_000);
  await withLease(card, { kind: 'counters' }, () => appendFile(join(jobs.plan, 'cue'), '.'));
  expect(await batch).toMatchObject({ replayed: [{ status: 'ok' }] });
  expect(program.wanted.aborted).toBe(false);
  await program.release();
});

it('does not start while another stands by', async () => {
  const first = start(wellBehaved);
  await first.standby.settled;
  const second = start(wellBehaved);
  await second.standby.settled;
  expect([first.jobs.running, second.jobs.plan]).toEqual([1, '']);
  expect(await second.standby.run([trialOf('_Z4late')])).toBeNull();
  await first.standby.close();
});

it('gives up its process for a job that must be alone', async () => {
  const { jobs, standby } = start(wellBehaved);
  await standby.settled;
  expect(await withLease(card, { kind: 'alone' }, async () => jobs.running)).toBe(0);
  expect(await standby.run([trialOf('_Z4late')])).toBeNull();
});

it('gives up its process when its examination is stopped, even while another profiler has the counters', async () => {
  const { jobs, standby } = start(wellBehaved);
  await standby.settled;
  const stop = new AbortController();
  const batch = await withLease(card, { kind: 'counters' }, () => {
    const measuring = standby.run([trialOf('_Z4late')], stop.signal);
    stop.abort();
    return measuring;
  });
  expect([batch, jobs.running]).toEqual([null, 0]);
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
