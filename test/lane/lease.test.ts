import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import {
  acquire,
  type Card,
  type Claim,
  isBacklogged,
  slotsFor,
  withLease,
} from '../../workers/lanes/gpu/lease/lease.ts';
import { GiB } from '../../workers/sandbox/job/limits.ts';
import { isFree, untilTaken, withOwnLocks } from '../support/lease-probes.ts';

withOwnLocks();

const card: Card = { uuid: 'a', totalBytes: 8 * GiB, freeBytes: 7 * GiB };
const sharing = (gib: number): Claim => ({ kind: 'shared', bytes: gib * GiB });

/** Work that goes on until it is told to give way, and ends at once when it is begun again. */
function givingWay(name: string, order: string[], whenHeld: () => void) {
  return async (wanted: AbortSignal) => {
    order.push(name);
    if (order.length > 1) return;
    whenHeld();
    await once(wanted, 'abort');
    throw wanted.reason;
  };
}

it('lets sharers and a profiler in together', async () => {
  const program = await acquire(card, { kind: 'shared', bytes: 0, graceSeconds: 0 });
  const profiled = await withLease(card, sharing(1), () =>
    withLease(card, { kind: 'counters' }, () => isFree('counters')),
  );
  expect([profiled, program.wanted.aborted]).toEqual([false, false]);
  await program.release();
  expect(await isFree('device')).toBe(true);
});

it('does not hold up another GPU', async () => {
  const onOther = () => withLease({ ...card, uuid: 'b' }, { kind: 'alone' }, () => isFree('device', 'b'));
  expect(await withLease(card, { kind: 'alone' }, onOther)).toBe(false);
});

it('makes a job wait until the card has room for it', async () => {
  const order: string[] = [];
  const first = await acquire(card, sharing(4));
  const second = withLease(card, sharing(4), async () => order.push('second'));
  await untilTaken('crowded');
  order.push('first ends');
  expect(first.wanted.aborted).toBe(false);
  await first.release();
  await second;
  expect(order).toEqual(['first ends', 'second']);
});

it('counts slots by what is free, and admits alone a job that asks for more than that', () => {
  expect(slotsFor(card, 0.5 * GiB)).toEqual({ slots: 28, needed: 4 });
  expect(slotsFor(card, 100 * GiB)).toEqual({ slots: 28, needed: 28 });
  expect(slotsFor({ ...card, totalBytes: 80 * GiB, freeBytes: 79 * GiB }, 0.5 * GiB)).toEqual({ slots: 63, needed: 1 });
});

it.each<[string, Claim, string, Claim]>([
  ['a replay', sharing(1), 'a kernel that is tried alone', { kind: 'alone' }],
  ['a program', { kind: 'shared', bytes: 4 * GiB, graceSeconds: 0 }, 'a job that needs its memory', sharing(4)],
  ['a program that is alone', { kind: 'alone', graceSeconds: 0 }, 'any job', sharing(0)],
  ['a study', { kind: 'idle' }, 'any job', sharing(0)],
  ['a study', { kind: 'idle' }, 'a kernel that is tried alone', { kind: 'alone' }],
])('makes %s (%j) give way to %s, and begins it again afterwards', async (_holder, held, _other, wanted) => {
  const order: string[] = [];
  let other: Promise<unknown> | undefined;
  const askForIt = () => {
    other = withLease(card, wanted, async () => order.push('other'));
  };
  await withLease(card, held, givingWay('holder', order, askForIt));
  await other;
  expect(order).toEqual(['holder', 'other', 'holder']);
});

it('is backlogged while a profiler waits to start up', async () => {
  const first = await acquire(card, { kind: 'next-profiler' });
  expect(await isBacklogged(card)).toBe(false);
  const second = withLease(card, { kind: 'next-profiler' }, () => isBacklogged(card));
  await vi.waitFor(async () => expect(await isBacklogged(card)).toBe(true), 120_000);
  await first.release();
  expect(await second).toBe(false);
});

it('leaves the line when its work is stopped', async () => {
  const stop = new AbortController();
  const work = vi.fn(async () => {});
  await withLease(card, { kind: 'alone' }, async () => {
    const waiting = withLease(card, sharing(0), work, stop.signal);
    await untilTaken('gate');
    stop.abort(new Error('cancelled'));
    await expect(waiting).rejects.toThrow('cancelled');
    expect(await isFree('gate')).toBe(true);
  });
  expect(work).not.toHaveBeenCalled();
});

it('lets go when the work throws', async () => {
  await expect(withLease(card, { kind: 'alone' }, () => Promise.reject(new Error('broke')))).rejects.toThrow('broke');
  expect(await isFree('device')).toBe(true);
});

it('does no work when it cannot lock', async () => {
  vi.stubEnv('TMPDIR', join(tmpdir(), 'absent'));
  const work = vi.fn(async () => {});
  await expect(withLease(card, sharing(0), work)).rejects.toThrow('Could not lock the GPU');
  expect(work).not.toHaveBeenCalled();
});

it('lets a sharer end by itself before a timing, and evicts one that does not', async () => {
  const sharer = await acquire(card, sharing(1));
  const patient = withLease(card, { kind: 'timing', patienceSeconds: 60 }, () => isFree('device'));
  await untilTaken('gate');
  expect(await isFree('evict')).toBe(true);
  await sharer.release();
  expect(await patient).toBe(false);

  const endless = await acquire(card, sharing(1));
  const impatient = withLease(card, { kind: 'timing', patienceSeconds: 0.1 }, async () => 'timed');
  await once(endless.wanted, 'abort');
  await endless.release();
  expect(await impatient).toBe('timed');
});
