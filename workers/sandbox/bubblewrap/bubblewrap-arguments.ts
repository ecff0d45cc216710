import { lstatSync, readlinkSync } from 'node:fs';
import type { GpuDevices } from '../job/gpu-devices.ts';
import type { HostToolchain } from '../job/host-toolchain.ts';
import type { JobLayout } from '../job/job-layout.ts';
import type { JobUser } from '../job/job-user.ts';
import type { Limits } from '../job/sandbox.ts';

/** The descriptors that bwrap is started with, after the standard three. */
export const descriptors = { gate: 3, info: 4, filter: 5, passwd: 6 } as const;

const { gate } = descriptors;

// Process 1 only waits. When it ends the kernel kills what is left, and only then does bwrap return.
// Process 1 closes descriptors that the worker inherited from whoever started it, which Node and bwrap both pass on,
// and its own standard error, where it would add "Segmentation fault" to the job's.
const init = `
for fd in /proc/self/fd/*; do fd=\${fd##*/}; ((fd > ${gate})) && exec {fd}>&-; done
exec 9>&2 2>/dev/null
echo 1000 >/proc/self/oom_score_adj
(exec "$@" 2>&9 9>&-)
exit $?`;

// Tells the worker that the sandbox is set up, then waits until the worker has opened /out.
const waitAtGate = `echo >&${gate} && read -r _ <&${gate} && exec "$@" ${gate}>&-`;

interface Plan {
  toolchain: HostToolchain;
  layout: JobLayout;
  limits: Limits;
  user: JobUser;
  gpu: GpuDevices;
}

function showHostPath(path: string): string[] {
  const mergedIntoUsr = /^\/\w+$/.test(path) && lstatSync(path).isSymbolicLink();
  return mergedIntoUsr ? ['--symlink', readlinkSync(path), path] : ['--ro-bind', path, path];
}

/** Folders that bwrap makes on the way to a mount point may otherwise be closed to the job's user. */
function parentsOf(paths: string[]): string[] {
  const parents = paths.flatMap((path) => [...path.matchAll(/(?!^)\//g)].map(({ index }) => path.slice(0, index)));
  return [...new Set(parents)];
}

/**
 * Makes the job run as its own user. A user namespace would only disguise root: on the host the job would still own
 * root's files and escape the process limit. So root builds the sandbox without one, and keeps only the capabilities
 * that switching user needs.
 */
function identity({ uid, gid, switched }: JobUser, groups: number[]): { options: string[]; prefix: string[] } {
  if (!switched) return { options: ['--unshare-user'], prefix: [] };
  return {
    options: ['CAP_SETUID', 'CAP_SETGID', 'CAP_SETPCAP'].flatMap((capability) => ['--cap-add', capability]),
    prefix: [
      ...['setpriv', `--reuid=${uid}`, `--regid=${gid}`, '--inh-caps=-all', '--bounding-set=-all'],
      groups.length > 0 ? `--groups=${groups.join(',')}` : '--clear-groups',
    ],
  };
}

export function bubblewrapArguments({ toolchain, layout, limits, user, gpu }: Plan): string[] {
  const { options, prefix } = identity(user, gpu.groups);
  const shown = [...toolchain.paths, ...layout.readOnly.map(({ target }) => target)];
  return [
    ...['--unshare-pid', '--unshare-net', '--unshare-ipc', '--unshare-uts', '--unshare-cgroup-try'],
    ...['--hostname', 'sandbox', '--as-pid-1', '--die-with-parent', '--new-session', '--cap-drop', 'ALL', ...options],
    ...['--info-fd', `${descriptors.info}`, '--seccomp', `${descriptors.filter}`],
    ...['--proc', '/proc', '--dev', '/dev'],
    ...gpu.nodes.flatMap((node) => ['--dev-bind', node, node]),
    // The driver reads the machine's topology from /sys.
    ...(gpu.nodes.length > 0 ? ['--ro-bind', '/sys', '/sys'] : []),
    ...layout.writable.flatMap((folder) => ['--perms', '1777', '--size', `${limits.diskBytes}`, '--tmpfs', folder]),
    ...parentsOf(shown).flatMap((folder) => ['--dir', folder]),
    ...toolchain.paths.flatMap(showHostPath),
    ...layout.readOnly.flatMap(({ source, target }) => ['--ro-bind', source, target]),
    ...['--perms', '0644', '--file', `${descriptors.passwd}`, '/etc/passwd'],
    ...['--remount-ro', '/dev', '--remount-ro', '/', '--chdir', '/', '--'],
    ...['/bin/bash', '-c', init, 'init', ...prefix],
    ...['prlimit', `--nproc=${limits.processes}`, '--core=0', '--'],
    ...['/bin/sh', '-c', waitAtGate, 'gate', ...layout.command],
  ];
}
