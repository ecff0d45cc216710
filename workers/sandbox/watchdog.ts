import { limitsOf } from './job/limits.ts';
import type { Sandbox } from './job/sandbox.ts';
import { SandboxError } from './job/sandbox-error.ts';

/** Enough for a busy host to start a job, end it and collect a full /out. */
const defaultGraceMs = 120_000;

/**
 * Gives up on a job that has far outlived its time limit. An engine that has stopped answering, or a process stuck in
 * the GPU's driver, would otherwise keep the job's lease on the GPU for ever.
 */
export function withWatchdog(sandbox: Sandbox, graceMs = defaultGraceMs): Sandbox {
  return {
    ...sandbox,
    run: (job) =>
      new Promise((resolve, reject) => {
        const giveUp = () =>
          reject(
            new SandboxError(
              `The ${sandbox.name} sandbox is hung: a job outlived its time limit by ${graceMs / 1000} s.`,
            ),
          );
        const timer = setTimeout(giveUp, limitsOf(job).timeMs + graceMs);
        sandbox
          .run(job)
          .then(resolve, reject)
          .finally(() => clearTimeout(timer));
      }),
  };
}
