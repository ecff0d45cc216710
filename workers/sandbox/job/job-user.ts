import { randomInt } from 'node:crypto';
import { chmod, chown, lstat, readdir } from 'node:fs/promises';
import { join } from 'node:path';

// Neither useradd nor systemd hands out these ids, and they fit a container that maps only 65,536.
const jobGroup = 60_599;
const firstJobUid = 60_600;
const jobUidCount = 512;
const uidsInUse = new Set<number>();

export interface JobUser {
  uid: number;
  gid: number;
  /** The worker is root and the job is somebody else; otherwise the job keeps the worker's ids. */
  switched: boolean;
}

/** A container counts its processes itself, so all may share the uid that the sandbox image names. */
export function containerUser(): JobUser {
  const own = process.getuid?.() ?? 0;
  if (own === 0) return { uid: firstJobUid, gid: jobGroup, switched: true };
  return { uid: own, gid: process.getgid?.() ?? own, switched: false };
}

/**
 * Runs `use` with the ids for one job. Under root each job gets its own uid, because the kernel counts processes by
 * uid.
 */
export async function withJobUser<T>(use: (user: JobUser) => Promise<T>): Promise<T> {
  const user = containerUser();
  if (!user.switched) return use(user);

  // A random start keeps separate workers on one host from picking the same ids.
  const start = randomInt(jobUidCount);
  const uids = Array.from({ length: jobUidCount }, (_, i) => firstJobUid + ((start + i) % jobUidCount));
  const uid = uids.find((candidate) => !uidsInUse.has(candidate)) ?? firstJobUid + start;
  uidsInUse.add(uid);
  try {
    return await use({ ...user, uid });
  } finally {
    uidsInUse.delete(uid);
  }
}

/** Lets the jobs' group read whatever only root could read under `path`. No account on the host is in that group. */
export async function shareWithJobs(path: string): Promise<void> {
  const stats = await lstat(path);
  if (!stats.isFile() && !stats.isDirectory()) return;
  const needed = (stats.mode >> 6) & 0o5;
  const granted = stats.gid === jobGroup ? stats.mode >> 3 : stats.mode;
  if ((granted & needed) !== needed) {
    await chown(path, stats.uid, jobGroup);
    await chmod(path, (stats.mode & 0o707) | (needed << 3));
  }
  if (!stats.isDirectory()) return;
  // A file may vanish while another stage works in the folder, and a name may not be UTF-8.
  const skipMissing = (error: NodeJS.ErrnoException) => (error.code === 'ENOENT' ? undefined : Promise.reject(error));
  await Promise.all((await readdir(path)).map((name) => shareWithJobs(join(path, name)).catch(skipMissing)));
}
