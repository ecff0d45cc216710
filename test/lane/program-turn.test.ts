import { once } from 'node:events';
import { expect, it, vi } from 'vitest';
import { acquire, isBacklogged, mostStarting } from '../../workers/lanes/gpu/lease/lease.ts';
import { runInProgramTurn } from '../../workers/lanes/gpu/lease/program-turn.ts';
import { GiB } from '../../workers/sandbox/job/limits.ts';
import type { Job } from '../../workers/sandbox/job/sandbox.ts';
import { openSandbox } from '../../workers/sandbox/open-sandbox.ts';
import { cpuSettings } from '../support/cpu-grader.ts';
import { withOwnLocks } from '../support/lease-probes.ts';

withOwnLocks();

const card = { uuid: 'a', totalBytes: 8 * GiB, freeBytes: 7 * GiB };
const claim = { kind: 'shared', bytes: 0, graceSeconds: 2 } as const;
const sandbox = await openSandbox(cpuSettings.sandbox);
const takeAllPlacesBut = (left: number) =>
  Promise.all(Array.from({ length: mostStarting - left }, () => acquire(card, { kind: 'start' })));

it('starts a program only when a place is free, and says that it is waiting', async () => {
  const places = await takeAllPlacesBut(0);
  const events: string[] = [];
  const whileQueued = (wait) => wait().finally(() => events.push('waited'));
  const job = { command: ['true'], onStart: () => events.push('started') };
  const ran = runInProgramTurn(sandbox, card, claim, job, whileQueued);
  await vi.waitFor(async () => expect(await isBacklogged(card)).toBe(true), 60_000);
  expect(events).toEqual([]);
  await Promise.all(places.map(({ release }) => release()));
  expect(await ran).toMatchObject({ exitCode: 0 });
  expect(events).toEqual(['waited', 'waited', 'started']);
});

it.each([
  ['has its context', `echo '{"op":"allocate"}' >&2; sleep 100`],
  ['never shows one', 'sleep 100'],
])('lets the next program start beside one that %s', async (_, script) => {
  const places = await takeAllPlacesBut(1);
  const stop = new AbortController();
  const started = new AbortController();
  const job = { command: ['sh', '-c', script], signal: stop.signal, onStart: () => started.abort() };
  const first = runInProgramTurn(sandbox, card, claim, job).catch(() => 'stopped');
  await once(started.signal, 'abort');
  expect(await runInProgramTurn(sandbox, card, claim, { command: ['true'] })).toMatchObject({ exitCode: 0 });
  stop.abort();
  expect(await first).toBe('stopped');
  await Promise.all(places.map(({ release }) => release()));
});

it('gets every program to its end, though each needs the whole card for longer than its first grace', async () => {
  let starts = 0;
  const job: Job = { command: ['sleep', '2'], signal: AbortSignal.timeout(100_000), onStart: () => starts++ };
  const greedy = { kind: 'shared', bytes: 6 * GiB, graceSeconds: 1 } as const;
  const outcomes = await Promise.all([1, 2].map(() => runInProgramTurn(sandbox, card, greedy, job)));
  expect(outcomes).toMatchObject([{ exitCode: 0 }, { exitCode: 0 }]);
  expect(starts).toBeLessThanOrEqual(6);
});
