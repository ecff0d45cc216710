import { EventEmitter, once } from 'node:events';
import { appendFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { GiB } from '../../../sandbox/job/limits.ts';
import type { Outcome } from '../../../sandbox/job/sandbox.ts';
import type { Replayed, Trial } from '../../lane.ts';
import { toolsRoot } from '../../native-tools.ts';
import { readReplayed } from '../../plan.ts';
import { failureMessage, type ReplayerJob, type ReplayerSetup, withReplayerJob } from '../../replayer.ts';
import { acquire, type Card, type Claim, type Lease } from '../lease/lease.ts';
import { sentFileReader } from './sent-files.ts';

/** A `retired` replayer takes no more batches. */
export type ResidentState = 'free' | 'busy' | 'retired';

/**
 * A replayer that keeps its CUDA context from one batch of a submission's trials to the next. The driver makes contexts
 * one at a time, so with a class in hand each new one means seconds of waiting.
 */
export interface Resident {
  /** The most device memory that a trial may need. */
  readonly deviceBytes: number;
  state(): ResidentState;
  /**
   * Runs trials from the first, as far as the process gets. It may get nowhere if it has to give way on the GPU. An
   * aborted `signal` ends the process and throws.
   */
  run(trials: Trial[], signal?: AbortSignal): Promise<Replayed[]>;
  /** Resolves once the process has ended and its lease is released. */
  close(): Promise<void>;
}

/** The study waits for a GPU that nobody holds, so an idle replayer does not stay for long. */
const defaultMaxIdleMs = 20_000;
const mostResultBytes = GiB;

const cueOf = ({ plan }: ReplayerJob): string => join(plan, 'cue');

const maySpoilContext = ({ status }: Replayed): boolean => status !== 'ok' && status !== 'launch-failed';

class ResidentProcess implements Resident {
  private readonly closing = new AbortController();
  private readonly events = new EventEmitter();
  /** Rejects if the process is closed or evicted, or if the sandbox fails. */
  private readonly ended: Promise<Outcome>;
  private readonly started: Promise<[ReplayerJob]>;
  private lease: Lease | undefined;
  private isBusy = false;
  private takesBatchesUntil = Number.POSITIVE_INFINITY;
  private expiry: NodeJS.Timeout | undefined;
  /** What the process has sent for the current batch. */
  private files = new Map<string, Buffer>();
  private receivedBytes = 0;

  constructor(
    private readonly setup: ReplayerSetup,
    card: Card,
    claim: Claim,
    readonly deviceBytes: number,
    private readonly maxIdleMs: number,
  ) {
    this.started = once(this.events, 'started') as Promise<[ReplayerJob]>;
    this.ended = this.live(card, claim).finally(() => this.closing.abort());
    // A failure matters only to a batch that is running, and `run` reports it then.
    this.ended.catch(() => {});
  }

  state(): ResidentState {
    if (this.closing.signal.aborted || performance.now() > this.takesBatchesUntil) return 'retired';
    return this.isBusy ? 'busy' : 'free';
  }

  async close(): Promise<void> {
    clearTimeout(this.expiry);
    this.closing.abort();
    await Promise.allSettled([this.ended]);
  }

  async run(trials: Trial[], signal?: AbortSignal): Promise<Replayed[]> {
    signal?.throwIfAborted();
    const stop = (): void => this.closing.abort();
    signal?.addEventListener('abort', stop);
    clearTimeout(this.expiry);
    this.isBusy = true;
    try {
      const outcome = await Promise.race([this.runToTheEnd(trials), this.ended]).catch((error: unknown) => {
        signal?.throwIfAborted();
        if (this.lease?.evicted.aborted) return null;
        throw error;
      });
      const results = await readReplayed(async (name) => this.files.get(name) ?? null, trials);
      if (outcome && results.length === 0) throw new Error(`The replayer ran nothing: ${this.lastWords(outcome)}`);
      if (results.some(maySpoilContext)) stop();
      return results;
    } finally {
      signal?.removeEventListener('abort', stop);
      this.rest();
    }
  }

  private async live(card: Card, claim: Claim): Promise<Outcome> {
    const lease = await acquire(card, claim, this.closing.signal);
    this.lease = lease;
    lease.evicted.addEventListener('abort', () => this.closing.abort());
    lease.wanted.addEventListener('abort', () => this.isBusy || this.closing.abort());
    if (lease.evicted.aborted) this.closing.abort();
    const command = [`${toolsRoot}/gpu-replayer`, 'resident', String(this.deviceBytes)];
    try {
      return await withReplayerJob(this.setup, { command, gpu: 'compute', slowdown: 1 }, (job) => this.serve(job));
    } finally {
      await lease.release();
    }
  }

  private async serve(replayer: ReplayerJob): Promise<Outcome> {
    // The files have to exist before the job starts, which is when the sandbox makes them readable to it.
    await Promise.all([replayer.write([]), writeFile(cueOf(replayer), '')]);
    const { collectInto: _, limits, ...job } = replayer.job;
    // New batches are taken only in the first half of its life, so that each has the usual time.
    this.takesBatchesUntil = performance.now() + limits.timeMs;
    this.events.emit('started', replayer);
    return this.setup.sandbox.run({
      ...job,
      limits: { ...limits, timeMs: 2 * limits.timeMs },
      signal: this.closing.signal,
      onStderr: sentFileReader((name, bytes) => this.receive(name, bytes)),
    });
  }

  private receive(name: string, bytes: Buffer): void {
    this.receivedBytes += bytes.length;
    if (this.receivedBytes > mostResultBytes) {
      this.closing.abort(new Error('The replayer sent more than 1 GiB for one batch.'));
      return;
    }
    this.files.set(name, bytes);
    this.events.emit(name);
  }

  /** Gives the process the trials, and resolves once it has reported on the last. */
  private async runToTheEnd(trials: Trial[]): Promise<null> {
    const lastReport = once(this.events, `${trials.length - 1}.json`);
    const [replayer] = await this.started;
    await replayer.write(trials);
    await appendFile(cueOf(replayer), '.');
    await lastReport;
    return null;
  }

  /** Once the process has sent a file, its standard error holds nothing else. */
  private lastWords(outcome: Outcome): string {
    return failureMessage(outcome.stderr.includes('.json ') ? { ...outcome, stderr: '' } : outcome);
  }

  private rest(): void {
    this.isBusy = false;
    this.files = new Map();
    this.receivedBytes = 0;
    if (this.lease?.wanted.aborted) this.closing.abort();
    this.expiry = setTimeout(() => this.closing.abort(), this.maxIdleMs).unref();
  }
}

/** Starts a replayer under a claim on the GPU. The caller has to close it. */
export const startResident = (
  setup: ReplayerSetup,
  card: Card,
  claim: Claim,
  deviceBytes: number,
  maxIdleMs = defaultMaxIdleMs,
): Resident => new ResidentProcess(setup, card, claim, deviceBytes, maxIdleMs);
