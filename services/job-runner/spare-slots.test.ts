import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import type { ActiveJob } from '../storage/job-queues.ts';
import { areFewBlocked, mostSpareSlots, withSpareSlots } from './spare-slots.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** A queue whose jobs never end. When `deliver` is called, each open worker takes as many as it may. */
function queueOf(waiting: number, hasRoom: () => boolean) {
  const workers = new Set<{ free: number; processJob(job: ActiveJob): Promise<void> }>();
  const state = { begun: 0, workers };
  const startWorker = (free: number, processJob: (job: ActiveJob) => Promise<void>) => {
    const worker = { free, processJob };
    workers.add(worker);
    return { close: async () => void workers.delete(worker) };
  };
  const slots = withSpareSlots(
    startWorker,
    2,
    () => new Promise(() => state.begun++),
    async () => hasRoom(),
  );
  async function pass(looks: number) {
    for (let look = 0; look < looks; look++) {
      for (const worker of workers) {
        for (; worker.free > 0 && state.begun < waiting; worker.free--) void worker.processJob({} as ActiveJob);
      }
      await vi.advanceTimersByTimeAsync(500);
    }
  }
  return { state, slots, pass };
}

it('takes no more than its slots while the host is busy', async () => {
  const { state, pass } = queueOf(100, () => false);
  await pass(20);
  expect(state.begun).toBe(2);
});

it('takes one more at a time while its jobs leave the host idle, up to a limit', async () => {
  const { state, pass } = queueOf(100, () => true);
  await pass(3);
  expect(state.begun).toBe(4);
  await pass(50);
  expect(state.begun).toBe(2 + mostSpareSlots);
});

it('offers no spare slot while a regular one is free', async () => {
  const { state, pass } = queueOf(1, () => true);
  await pass(5);
  expect(state.workers.size).toBe(1);
});

it('withdraws an offer when the host fills up, and when it closes', async () => {
  let hasRoom = true;
  const { state, slots, pass } = queueOf(2, () => hasRoom);
  await pass(2);
  expect(state.workers.size).toBe(2);
  hasRoom = false;
  await pass(1);
  expect(state.workers.size).toBe(1);
  hasRoom = true;
  await pass(1);
  await slots.close();
  expect(state.workers.size).toBe(0);
});

it('sees a queue at the driver in the states of the processes, whatever they are called', () => {
  const several = (count, stat) => Array(count).fill(stat);
  expect(areFewBlocked([...several(4, '7 (lab) D 1 7'), ...several(40, '8 (loop) R 1 8'), ''])).toBe(true);
  expect(areFewBlocked(several(5, '7 (lab) D 1 7'))).toBe(false);
  expect(areFewBlocked(several(5, '7 (x) D (y) S 1 7'))).toBe(true);
});
