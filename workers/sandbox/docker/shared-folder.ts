import { cp, realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { withScratch } from '../../system/scratch.ts';
import type { Job } from '../job/sandbox.ts';

/**
 * A worker inside a container shares one folder with the engine, under the same path on both sides.
 * Mounts from anywhere else, such as the package's own scripts, are copied there for the length of the job.
 */
export function throughSharedFolder<T>(folder: string, job: Job, run: (job: Job) => Promise<T>): Promise<T> {
  return withScratch(async (copies) => {
    const mounts = [];
    for (const [i, mount] of (job.mounts ?? []).entries()) {
      const real = await realpath(mount.source);
      const source = real.startsWith(join(folder, '/')) ? real : join(copies, `${i}`);
      if (source !== real)
        await cp(real, source, { recursive: true, verbatimSymlinks: true, preserveTimestamps: true });
      mounts.push({ ...mount, source });
    }
    return run({ ...job, mounts });
  }, folder);
}
