import { setTimeout as sleep } from 'node:timers/promises';
import type { Answer } from './line.ts';

export interface Planned {
  atMs: number;
  kind: string;
  send(): Promise<Answer>;
}

export interface Timed extends Pick<Planned, 'atMs' | 'kind'>, Pick<Answer, 'status' | 'bytes'> {
  ms: number;
}

/**
 * Sends each request at its planned time, whatever is still unanswered. Latency counts from that time, so a late sender
 * hides no delay.
 */
export async function runOpenLoop(plan: Planned[]): Promise<Timed[]> {
  const timed: Promise<Timed>[] = [];
  const sorted = plan.toSorted((a, b) => a.atMs - b.atMs);
  const began = performance.now();
  for (const { atMs, kind, send } of sorted) {
    while (performance.now() < began + atMs) await sleep(Math.max(1, began + atMs - performance.now()));
    timed.push(
      send().then(({ status, bytes }) => ({ atMs, kind, status, bytes, ms: performance.now() - began - atMs })),
    );
  }
  return Promise.all(timed);
}

export function summarise(timed: Timed[]) {
  const times = timed.map(({ ms }) => ms).sort((a, b) => a - b);
  const at = (share: number) => Math.round(times[Math.ceil(share * times.length) - 1] ?? Number.NaN);
  const count = (...statuses: number[]) => timed.filter(({ status }) => statuses.includes(status)).length;
  return {
    requests: timed.length,
    'not modified': count(304),
    errors: timed.length - count(200, 202, 304),
    'mean KiB': Number((timed.reduce((sum, { bytes }) => sum + bytes, 0) / timed.length / 1024).toFixed(1)),
    'p50 ms': at(0.5),
    'p99 ms': at(0.99),
    'max ms': at(1),
  };
}
