import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Deployment, Part } from './deployment.ts';

/** A generator of numbers from 0 up to 1, which gives the same sequence for the same seed. */
export function randomFrom(seed: string): () => number {
  let drawn = 0;
  return () => createHash('sha256').update(`${seed} ${drawn++}`).digest().readUInt32BE() / 2 ** 32;
}

const faultKinds = ['worker', 'worker', 'worker', 'api', 'postgres', 'redis', 'flush', 'gpu'] as const;

export interface Fault {
  kind: (typeof faultKinds)[number];
  worker: number;
  atMs: number;
  downMs: number;
}

/** Each round has all of `faultKinds`, in an order of its own. Outages overlap. */
export function planFaults(seed: string, rounds: number, meanGapMs: number): Fault[] {
  const random = randomFrom(`faults ${seed}`);
  let atMs = 0;
  return Array.from({ length: rounds }).flatMap(() =>
    faultKinds
      .map((kind, index) => ({ kind, worker: index < 3 ? index : Math.floor(3 * random()), place: random() }))
      .sort((a, b) => a.place - b.place)
      .map(({ kind, worker }) => {
        atMs += 2 * meanGapMs * random();
        return { kind, worker, atMs, downMs: 200 + 1.5 * meanGapMs * random() };
      }),
  );
}

/** Resolves once everything is running again. A fault for a part that is still down waits for it. */
export async function inflict({ parts, flushRedis }: Deployment, faults: Fault[]): Promise<void> {
  const busy = new Map<Part, Promise<void>>();
  const started = performance.now();
  for (const { kind, worker, atMs, downMs } of faults) {
    await sleep(Math.max(0, started + atMs - performance.now()));
    const part = kind === 'worker' || kind === 'gpu' ? parts.workers[worker] : parts[kind === 'flush' ? 'redis' : kind];
    if (!part) throw new Error(`There is no worker ${worker}`);
    const strike = async (before: Promise<void> | undefined) => {
      await before;
      if (kind === 'flush') return flushRedis();
      if (kind === 'gpu') return parts.workers[worker]?.tell('sicken');
      await part.kill();
      await sleep(downMs);
      await part.start();
    };
    busy.set(part, strike(busy.get(part)));
  }
  await Promise.all(busy.values());
}
