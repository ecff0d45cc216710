import { realpath } from 'node:fs/promises';
import { type JobUser, shareWithJobs } from './job-user.ts';
import type { Job } from './sandbox.ts';
import { SandboxError } from './sandbox-error.ts';

/** What both sandboxes set up for a job, whatever they use to do it. */
export interface JobLayout {
  readOnly: { source: string; target: string }[];
  /** Folders in memory, each as large as the disk limit. */
  writable: string[];
  /** Runs as the job's user: copies the mounts, enters the folder, sets the environment and becomes the command. */
  command: string[];
}

const originals = '/.originals';
const reservedTargets = /^\/(bin|sbin|lib|lib32|lib64|usr|etc|dev|proc|sys|tmp|out)$/;

// The job's variables are set last, so that LD_PRELOAD reaches the command and none of our own tools.
const enter = `
while [ "$1" != -- ]; do
  find "${originals}$1" -mindepth 1 -maxdepth 1 -exec cp -RP --preserve=timestamps -t "$1" {} + || exit 125
  find "$1" -mindepth 1 ! -type l ! -perm -200 -exec chmod u+w {} +
  shift
done
cd "$2" || exit 125
shift 2
while [ "$1" != -- ]; do export "$1"; shift; done
shift
exec "$@"`;

export async function layOut(job: Job, user: JobUser, toolEnv: Record<string, string>): Promise<JobLayout> {
  if (job.command.length === 0) throw new SandboxError('A job needs a command.');
  const mounts = job.mounts ?? [];
  const readOnly = await Promise.all(
    mounts.map(async ({ source, target, mode }) => {
      if (!/^\/\w[\w.-]*$/.test(target) || reservedTargets.test(target)) {
        throw new SandboxError(`Cannot mount a folder at ${target}.`);
      }
      const real = await realpath(source).catch((cause) => {
        throw new SandboxError(`Cannot mount ${source}.`, { cause });
      });
      if (user.switched) await shareWithJobs(real);
      return { source: real, target: mode === 'copy' ? originals + target : target };
    }),
  );
  const copies = mounts.filter(({ mode }) => mode === 'copy').map(({ target }) => target);
  const env = { HOME: '/tmp', TMPDIR: '/tmp', USER: 'student', LC_ALL: 'C', ...toolEnv, ...job.env };
  const assignments = Object.entries(env).map(([name, value]) => `${name}=${value}`);
  return {
    readOnly,
    writable: ['/tmp', '/out', '/dev/shm', ...copies],
    command: [
      '/bin/sh',
      '-c',
      enter,
      'sandbox',
      ...copies,
      '--',
      job.cwd ?? '/tmp',
      ...assignments,
      '--',
      ...job.command,
    ],
  };
}
