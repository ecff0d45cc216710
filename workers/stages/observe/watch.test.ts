import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { type Watching, watchProgram } from './watch.ts';

// An idle host, on which the fair clock keeps the fake one's time.
vi.mock('node:os', async (real) => ({ ...(await real()), availableParallelism: () => 1e6 }));
beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function start(changes: Partial<Watching> = {}) {
  const watch = watchProgram({
    awaited: ['add', 'sum'],
    watchMode: 'first-look',
    silenceSeconds: 10,
    programSeconds: 60,
    ...changes,
  });
  const running = { ended: new AbortController().signal, interrupt: vi.fn(), lowerPriority: vi.fn() };
  watch.onStart(running);
  return {
    running,
    launch: (kernel: string, block = 256) =>
      watch.onStderr(Buffer.from(`{"op":"launch","kernel":"${kernel}","block":[${block},1,1]}\n`)),
    after(seconds: number) {
      vi.advanceTimersByTime(1000 * seconds);
      return watch.stoppedBy;
    },
  };
}

it('stops a program soon after it has shown all its kernels', () => {
  const { launch, after, running } = start();
  launch('add');
  expect(after(5)).toBeNull();
  launch('sum');
  expect([after(3), after(1)]).toEqual([null, 'budget']);
  expect(running.interrupt).toHaveBeenCalled();
});

it('goes on through a sweep of block sizes, and not through a timing loop', () => {
  const sweep = start({ awaited: ['add'] });
  const loop = start({ awaited: ['add'] });
  for (const block of [32, 64, 128]) {
    sweep.launch('add', block);
    loop.launch('add');
    sweep.after(2);
  }
  expect([sweep.after(0), loop.after(0)]).toEqual([null, 'budget']);
});

it('waits longer for a kernel that is still to come, at low priority', () => {
  const { after, running } = start();
  expect(after(9)).toBeNull();
  expect(running.lowerPriority).toHaveBeenCalled();
  expect(after(2)).toBe('budget');
});

it("blames the program only at its own limit, and never when the submission's budget ends", () => {
  const budget = new AbortController();
  const unhurried = start({ watchMode: 'to-the-end' });
  const hurried = start({ watchMode: 'to-the-end', budgetEnds: budget.signal });
  expect(unhurried.after(59)).toBeNull();
  budget.abort();
  expect([unhurried.after(2), hurried.after(0)]).toEqual(['time', 'budget']);
});
