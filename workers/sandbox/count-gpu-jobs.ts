import type { Sandbox } from './job/sandbox.ts';

/** Tells `count` when a job is given the GPU (1) and when that job ends (-1). */
export const countingGpuJobs = (sandbox: Sandbox, count: (change: number) => void): Sandbox => ({
  ...sandbox,
  run(job) {
    if ((job.gpu ?? 'none') === 'none') return sandbox.run(job);
    count(1);
    return sandbox.run(job).finally(() => count(-1));
  },
});
