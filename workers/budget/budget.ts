import { everyTick } from './clock.ts';

/** How long one submission may take, in the fair seconds of clock.ts. */
export interface BudgetLimits {
  /** For the build and the examination together. */
  seconds: number;
  /** The part of that in which any of the submission's kernels is being replayed or checked. */
  gpuSeconds: number;
}

/** A stage's share of the budget has run out. That is a limit of ours, and never a student's fault. */
class OutOfBudget extends Error {
  override name = 'OutOfBudget';
}

/** Each stage has to end early enough for the next ones to use what it found. The signals abort with `OutOfBudget`. */
export interface Budget {
  /** Programs are no longer watched for their kernels. */
  watchingEnds: AbortSignal;
  /** Kernels are no longer replayed or checked, because either the time or the GPU time has run out. */
  checkingEnds: AbortSignal;
  /** Nothing more is done, apart from one measurement of the graded kernels. */
  ends: AbortSignal;
  /** Counts the time that `work` takes as GPU time. Work that overlaps is counted once. */
  onGpu<T>(work: () => Promise<T>): Promise<T>;
  /** Stops the clock during `work`. It is meant for work that mostly waits its turn behind other submissions. */
  uncounted<T>(work: () => Promise<T>): Promise<T>;
}

/** The most that the build may take of the whole. */
export const buildShare = 0.6;
/** Where watching and checking end, as shares of the examination's time. */
const watchingShare = 0.65;
const checkingShare = 0.85;

/** Runs an examination with what its build has left of the budget. */
export async function withBudget<T>(
  limits: BudgetLimits,
  buildSeconds: number,
  work: (budget: Budget) => Promise<T>,
): Promise<T> {
  const seconds = limits.seconds - Math.min(buildSeconds, buildShare * limits.seconds);
  const watching = new AbortController();
  const checking = new AbortController();
  const whole = new AbortController();
  const finished = new AbortController();
  const running = { onGpu: 0, uncounted: 0 };
  let elapsed = 0;
  let gpuSeconds = 0;
  let lastTick = 0;

  everyTick(finished.signal, (now) => {
    if (running.uncounted === 0) elapsed += now - lastTick;
    if (running.onGpu > 0) gpuSeconds += now - lastTick;
    lastTick = now;
    const hasNoGpuTime = gpuSeconds >= limits.gpuSeconds;
    // A kernel that can no longer be checked is not worth waiting for.
    if (hasNoGpuTime || elapsed >= watchingShare * seconds) watching.abort(new OutOfBudget());
    if (hasNoGpuTime || elapsed >= checkingShare * seconds) checking.abort(new OutOfBudget());
    if (elapsed >= seconds) whole.abort(new OutOfBudget());
  });

  async function tracked<Result>(kind: keyof typeof running, job: () => Promise<Result>): Promise<Result> {
    running[kind]++;
    try {
      return await job();
    } finally {
      running[kind]--;
    }
  }
  try {
    return await work({
      watchingEnds: watching.signal,
      checkingEnds: checking.signal,
      ends: whole.signal,
      onGpu: (job) => tracked('onGpu', job),
      uncounted: (job) => tracked('uncounted', job),
    });
  } finally {
    finished.abort();
  }
}

/** The result of `work`, or null if the budget ended it. Any other failure is thrown. */
export async function unlessOutOfBudget<T>(work: () => Promise<T>): Promise<T | null> {
  try {
    return await work();
  } catch (error) {
    // The Docker sandbox wraps whatever ends a job.
    const cause = error instanceof Error ? error.cause : undefined;
    if (error instanceof OutOfBudget || cause instanceof OutOfBudget) return null;
    throw error;
  }
}
