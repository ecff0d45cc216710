import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { DeviceModule } from '../programs/built.ts';
import type { Job, Mount, Outcome, Sandbox } from '../sandbox/job/sandbox.ts';
import type { Allowance } from '../settings/grader-settings.ts';
import { readIfThere, withScratch } from '../system/scratch.ts';
import { bytesOfLargest, type Replayed, type Trial } from './lane.ts';
import { readReplayed, writePlan } from './plan.ts';

export interface ReplayerSetup {
  sandbox: Sandbox;
  allowance: Allowance;
  /** The tools and the device code. The student's programs are never mounted. */
  mounts: Mount[];
  pathOf(module: DeviceModule): string;
  /** Starts a process that needs that much device memory. Default: at once, in the sandbox. */
  start?(job: Job, deviceBytes: number): Promise<Outcome>;
  /** Aborting it ends the replayer's processes. */
  signal?: AbortSignal | undefined;
}

export interface ReplayerRun {
  /** The plan's path and the output folder are appended. */
  command: string[];
  env?: Record<string, string>;
  gpu: NonNullable<Job['gpu']>;
  /** How many times the usual limit a kernel may take, under a tool that slows it. */
  slowdown: number;
  /** A file that the tool leaves in `/out`, and where to put it. */
  keep?: { name: string; to: string };
}

export interface Batch {
  /** One for each trial that the process got through, from the first. */
  replayed: (Replayed & { json: unknown })[];
  /** What a tool wrote to `/out/report`. */
  report: string;
  kept: boolean;
  outcome: Outcome;
}

export const toolReportPath = '/out/report';

/** The worker's side of one replayer process. */
export interface ReplayerJob {
  /** The folder that the process sees as /plan. */
  plan: string;
  job: Job & { limits: { timeMs: number } };
  write(trials: Trial[]): Promise<void>;
  read(trials: Trial[], outcome: Outcome): Promise<Batch>;
}

export function withReplayerJob<T>(
  setup: ReplayerSetup,
  run: ReplayerRun,
  work: (replayer: ReplayerJob) => Promise<T>,
): Promise<T> {
  return withScratch(async (scratch) => {
    const plan = join(scratch, 'plan');
    const out = join(scratch, 'out');
    await Promise.all([mkdir(plan), mkdir(out)]);
    const timeoutMs = setup.allowance.kernelSeconds * 1000 * run.slowdown;
    return work({
      plan,
      job: {
        command: [...run.command, '/plan/plan.txt', '/out'],
        mounts: [...setup.mounts, { source: plan, target: '/plan', mode: 'read' }],
        collectInto: out,
        gpu: run.gpu,
        ...(run.env && { env: run.env }),
        ...(setup.signal && { signal: setup.signal }),
        limits: { timeMs: 60_000 + 4 * timeoutMs, memoryBytes: setup.allowance.hostBytes, diskBytes: 2 ** 30 },
      },
      write: (trials) => writeFile(join(plan, 'plan.txt'), writePlan(trials, timeoutMs, setup.pathOf)),
      async read(trials, outcome) {
        const replayed = await readReplayed((name) => readIfThere(out, name), trials);
        const file = run.keep && (await readIfThere(out, run.keep.name));
        if (run.keep && file) await writeFile(run.keep.to, file);
        return { replayed, report: (await readIfThere(out, 'report'))?.toString() ?? '', kept: Boolean(file), outcome };
      },
    });
  }, setup.sandbox.sharedFolder);
}

/** Runs trials in one replayer process, as far as that process gets. */
export const runBatch = (setup: ReplayerSetup, run: ReplayerRun, trials: Trial[]): Promise<Batch> =>
  withReplayerJob(setup, run, async ({ job, write, read }) => {
    await write(trials);
    const deviceBytes = bytesOfLargest(trials);
    return read(trials, await (setup.start?.(job, deviceBytes) ?? setup.sandbox.run(job)));
  });

/** The end of what a process printed, or else how it ended. */
export const failureMessage = ({ stderr, stdout, exitCode, stoppedBy }: Outcome): string =>
  (stderr.trim() || stdout.trim()).slice(-300) ||
  (stoppedBy ? `stopped at its ${stoppedBy} limit` : `exit status ${exitCode}`);

/** Runs every trial, starting a new process after each one that ends its process. */
export async function replayAll(setup: ReplayerSetup, run: ReplayerRun, trials: Trial[]): Promise<Batch['replayed']> {
  const results: Batch['replayed'] = [];
  while (results.length < trials.length) {
    const { replayed, outcome } = await runBatch(setup, run, trials.slice(results.length));
    if (replayed.length === 0) throw new Error(`The replayer ran nothing: ${failureMessage(outcome)}`);
    results.push(...replayed);
  }
  return results;
}
