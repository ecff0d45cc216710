import { spawnSync } from 'node:child_process';
import { closeSync, openSync } from 'node:fs';
import { join } from 'node:path';

const heldElsewhere = 75;

/**
 * Locks a folder for this process and returns a function that unlocks it. Node has no flock(2), so flock(1) locks a
 * descriptor that we keep open. The kernel drops the lock when the process dies, so it is never stale.
 */
export function lockFolder(folder: string): () => void {
  const descriptor = openSync(join(folder, 'lock'), 'a');
  const flock = spawnSync('flock', ['--nonblock', '--conflict-exit-code', String(heldElsewhere), '3'], {
    stdio: ['ignore', 'ignore', 'pipe', descriptor],
  });
  if (flock.status === 0) return () => closeSync(descriptor);
  closeSync(descriptor);
  throw new Error(
    flock.status === heldElsewhere
      ? `Another Warpgrade is using ${folder}. Stop it, or choose another folder with --data.`
      : `flock (from util-linux) could not lock ${folder}: ${flock.error?.message ?? flock.stderr}`,
  );
}
