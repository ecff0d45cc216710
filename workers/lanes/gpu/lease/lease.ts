import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { signalIfRunning } from '../../../sandbox/bubblewrap/process-tree.ts';
import { MiB } from '../../../sandbox/job/limits.ts';
import { abortableBy, type Job, type Outcome, type Sandbox } from '../../../sandbox/job/sandbox.ts';
import { packageRoot } from '../../../system/package-root.ts';

const script = join(packageRoot, 'workers/lanes/gpu/lease/lease.sh');

/** One GPU, as all the workers and commands on this host share it. */
export interface Card {
  uuid: string;
  totalBytes: number;
  /** What was free before this worker put anything on it. */
  freeBytes: number;
}

/** A process's context takes up to about this much of the card, before it allocates anything. */
export const contextBytes = 512 * MiB;

/**
 * What a job asks of the GPU. `graceSeconds` marks one that may hold it without using it, as a student's program does
 * while its host code runs. After that long it gives way to anyone whom it keeps waiting.
 */
export type Claim =
  /** Runs beside others once the card has room for `bytes`, and gives way to a job that must be alone. */
  | { kind: 'shared'; bytes: number; graceSeconds?: number }
  | { kind: 'alone'; graceSeconds?: number }
  /** Alone, once the sharers have ended or have had `patienceSeconds` to. No new one is let in meanwhile. */
  | { kind: 'timing'; patienceSeconds: number }
  /** Alone, for as long as nobody else wants the GPU. */
  | { kind: 'idle' }
  /** The right to start a program, which is held until that program has its context. */
  | { kind: 'start' }
  /** The performance counters, which serve one profiler at a time. This claim is always taken after another one. */
  | { kind: 'counters' }
  /** The right to start a profiler, which is held until that profiler has the counters. */
  | { kind: 'next-profiler' }
  /** The right to keep a profiler waiting, refused at once if another has it. ncu keeps a core busy while it waits. */
  | { kind: 'standby' };

const mostSlots = 64;
/**
 * The driver makes one context at a time, and every call of a profiler or a replayer waits behind all that are being
 * made. This many keep it busy.
 */
export const mostStarting = 8;

/** Memory is handed out in slots, whose size depends only on the card so that all processes agree on it. */
export function slotsFor({ totalBytes, freeBytes }: Card, bytes: number): { slots: number; needed: number } {
  const slotBytes = Math.max(256 * MiB, totalBytes / mostSlots);
  const slots = Math.max(1, Math.floor(freeBytes / slotBytes));
  return { slots, needed: Math.min(slots, Math.ceil((contextBytes + bytes) / slotBytes)) };
}

function argumentsFor(card: Card, claim: Claim): string[] {
  if (claim.kind === 'start') return [claim.kind, String(mostStarting)];
  if (claim.kind === 'timing') return [claim.kind, String(claim.patienceSeconds)];
  const hasGrace = 'graceSeconds' in claim && claim.graceSeconds !== undefined;
  const grace = hasGrace ? [Math.ceil(10 * Number(claim.graceSeconds))] : [];
  const memory = claim.kind === 'shared' ? slotsFor(card, claim.bytes) : null;
  return [claim.kind, ...(memory ? [memory.slots, memory.needed] : []), ...grace].map(String);
}

const prefixOf = ({ uuid }: Card): string => join(tmpdir(), `warpgrade-gpu-${uuid}`);

/** Whether a job cannot even start for those before it, which is the first sign that the GPU has more work than it can do. */
export async function isBacklogged(card: Card): Promise<boolean> {
  return (await execa('bash', [script, prefixOf(card), 'backlog'], { reject: false })).exitCode === 0;
}

export interface Lease {
  /** Aborts when the holder should give way. */
  wanted: AbortSignal;
  /** Aborts only for a job that needs the whole GPU. A holder that is merely wanted may finish what it is doing. */
  evicted: AbortSignal;
  release(): Promise<void>;
}

/** Waits until the claim is granted, or `signal` aborts. */
export async function acquire(card: Card, claim: Claim, signal?: AbortSignal): Promise<Lease> {
  signal?.throwIfAborted();
  // The script gets a process group of its own, so that it can be killed together with the flock that it waits in.
  const holder = execa('bash', [script, prefixOf(card), ...argumentsFor(card, claim)], {
    reject: false,
    detached: true,
  });
  const wanted = new AbortController();
  const evicted = new AbortController();
  holder.stdout.on('data', (said: Buffer) => {
    if (said.includes('evicted')) evicted.abort();
    if (said.includes('evicted') || said.includes('wanted')) wanted.abort();
  });
  async function release(): Promise<void> {
    if (holder.pid && holder.exitCode === null && holder.signalCode === null) signalIfRunning(-holder.pid, 'SIGKILL');
    await holder;
  }
  try {
    const ended = await Promise.race([once(holder.stdout, 'data', { signal }).then(() => null), holder]);
    if (ended) throw new Error(`Could not lock the GPU: ${ended.stderr}`);
    return { wanted: wanted.signal, evicted: evicted.signal, release };
  } catch (error) {
    await release();
    signal?.throwIfAborted();
    throw error;
  }
}

/** Runs `work` under a claim. If it has to give way, it is aborted and begun again when its turn comes back. */
export async function withLease<T>(
  card: Card,
  claim: Claim,
  work: (wanted: AbortSignal) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  for (;;) {
    const { wanted, release } = await acquire(card, claim, signal);
    try {
      return await work(wanted);
    } catch (error) {
      if (!wanted.aborted) throw error;
    } finally {
      await release();
    }
  }
}

/** Runs a job on the GPU under a claim. A job that is made to give way leaves nothing behind, so it can start again. */
export function runLeased(sandbox: Sandbox, card: Card, claim: Claim, job: Job): Promise<Outcome> {
  return withLease(card, claim, (wanted) => abortableBy(wanted, sandbox).run(job), job.signal);
}
