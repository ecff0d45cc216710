import type { Job, Limits } from './sandbox.ts';

export const MiB = 2 ** 20;
export const GiB = 2 ** 30;

/** Linux weighs this niceness at about a tenth of the usual one. */
export const lowNiceness = 10;

const defaultLimits: Limits = {
  timeMs: 30_000,
  memoryBytes: 4 * GiB,
  processes: 256,
  diskBytes: 512 * MiB,
  outputBytes: MiB,
};

export function limitsOf(job: Job): Limits {
  const given = job.limits ?? {};
  // Rounded up because the tools that enforce them take whole numbers, and read zero as "no limit".
  const limit = (name: keyof Limits) => Math.max(1, Math.ceil(given[name] ?? defaultLimits[name]));
  return {
    timeMs: limit('timeMs'),
    memoryBytes: limit('memoryBytes'),
    processes: limit('processes'),
    diskBytes: limit('diskBytes'),
    outputBytes: limit('outputBytes'),
  };
}
