import { hostname } from 'node:os';
import type { ContainerCreateOptions } from 'dockerode';
import type { GpuDevices } from '../job/gpu-devices.ts';
import type { JobLayout } from '../job/job-layout.ts';
import type { JobUser } from '../job/job-user.ts';
import { lowNiceness, MiB } from '../job/limits.ts';
import type { Limits } from '../job/sandbox.ts';

export interface ContainerPlan {
  image: string;
  layout: JobLayout;
  /** Read-only host files besides the job's own mounts. */
  hostFiles: { source: string; target: string }[];
  limits: Limits;
  user: JobUser;
  /** `request` asks the NVIDIA Container Toolkit. */
  gpu: 'request' | GpuDevices;
  /** The GPU to ask for. Default: all of them. */
  uuid: string | undefined;
  /** The job gets `CAP_SYS_ADMIN`. The narrower `CAP_PERFMON` is unknown to older drivers and to Docker 20.10. */
  admin: boolean;
  /** Printed between the job's standard output and the archive of /out; empty if nobody wants /out. */
  marker: string;
}

/**
 * Every job's container has this label. Its value is the time, in milliseconds, after which no live worker still wants
 * the container.
 */
export const containerLabel = 'org.warpgrade.job';

/** Names the process that started a container. A worker inside a container has a host name of its own. */
export const ownerLabel = 'org.warpgrade.owner';
export const ownerOf = (pid: number): string => `${hostname()}:${pid}`;

/** How long a container may take to hand over /out, and to outlive its time limit if the worker has died. */
export const graceMs = 30_000;

// A tmpfs goes with its container and cannot be copied from, so process 1 sends /out on its way out.
// The script uses only builtins until the job is dead, since the job may have used up every process.
// The worker sends it USR1 to interrupt the command, and USR2 to lower the job's priority.
const supervisor = `
marker=$1 bytes=$2 seconds=$3
shift 3
exec 9>&2 2>/dev/null
trap 'kill -KILL -1' TERM
{ sleep "$seconds" && kill -TERM 1; } 9>&- &
env --default-signal "$@" 2>&9 9>&- &
command=$! interrupted=1
trap 'interrupted=1; kill -TERM $command' USR1
trap 'interrupted=1; renice -n ${lowNiceness} -u $UID >/dev/null' USR2
while ((interrupted)); do
  interrupted=0
  wait $command
  status=$?
done
trap '' TERM
kill -KILL -1
wait
if [[ $marker ]]; then
  printf %s "$marker"
  cd /out && chmod -R u+rX .
  find . -type f -size "-$((bytes + 1))c" -print0 | tar --null --hard-dereference -T - -cf - | head -c $((bytes + ${64 * MiB}))
fi
exit $status`;
/** The supervisor and its timer. */
const ownProcesses = 3;

/**
 * The container's first program forbids new privileges, for itself and all that it starts. Docker's own option sets the
 * same flag a step earlier, and with Docker from snap AppArmor then refuses to start any program.
 */
const withNoNewPrivileges = ['setpriv', '--no-new-privs'];

interface Identity {
  User: string;
  CapAdd: string[];
  setprivOptions: string[];
}

/** Docker gives a capability only to root, so root starts the container and hands it down to the job's user. */
function identity({ uid, gid }: JobUser, groups: number[], admin: boolean): Identity {
  if (!admin) return { User: `${uid}:${gid}`, CapAdd: [], setprivOptions: [] };
  const only = '-all,+sys_admin';
  return {
    User: '0:0',
    CapAdd: ['SYS_ADMIN', 'SETUID', 'SETGID', 'SETPCAP'],
    setprivOptions: [
      ...[`--reuid=${uid}`, `--regid=${gid}`, `--groups=${[gid, ...groups].join(',')}`],
      ...[`--inh-caps=${only}`, `--ambient-caps=${only}`, `--bounding-set=${only}`],
    ],
  };
}

export function containerOptions(plan: ContainerPlan): ContainerCreateOptions {
  const { image, layout, hostFiles, limits, user, gpu, uuid, admin, marker } = plan;
  const devices = gpu === 'request' ? { nodes: [], groups: [] } : gpu;
  const { User, CapAdd, setprivOptions } = identity(user, devices.groups, admin);
  const lastResortSeconds = Math.ceil((limits.timeMs + graceMs) / 1000);
  return {
    Image: image,
    Entrypoint: [...withNoNewPrivileges, ...setprivOptions, '/bin/bash', '-c', supervisor, 'supervisor'],
    Cmd: [marker, `${limits.diskBytes}`, `${lastResortSeconds}`, ...layout.command],
    User,
    WorkingDir: '/',
    Hostname: 'sandbox',
    // CUDA images ask for every GPU, which an engine whose default runtime is NVIDIA's would grant.
    Env: gpu === 'request' ? [] : ['NVIDIA_VISIBLE_DEVICES=void'],
    Labels: { [containerLabel]: `${Date.now() + limits.timeMs + 4 * graceMs}`, [ownerLabel]: ownerOf(process.pid) },
    NetworkDisabled: true,
    HostConfig: {
      NetworkMode: 'none',
      IpcMode: 'none',
      ReadonlyRootfs: true,
      CapDrop: ['ALL'],
      CapAdd,
      GroupAdd: devices.groups.map(String),
      Memory: limits.memoryBytes,
      MemorySwap: limits.memoryBytes,
      OomScoreAdj: 1000,
      PidsLimit: limits.processes + ownProcesses,
      Ulimits: [{ Name: 'core', Soft: 0, Hard: 0 }],
      // The engine's log would put a flood of output on the host's disk.
      LogConfig: { Type: 'none', Config: {} },
      Tmpfs: Object.fromEntries(layout.writable.map((folder) => [folder, `exec,mode=1777,size=${limits.diskBytes}`])),
      Mounts: [...hostFiles, ...layout.readOnly].map(({ source, target }) => ({
        Type: 'bind',
        Source: source,
        Target: target,
        ReadOnly: true,
      })),
      Devices: devices.nodes.map((node) => ({ PathOnHost: node, PathInContainer: node, CgroupPermissions: 'rw' })),
      DeviceRequests:
        gpu === 'request'
          ? [
              {
                Driver: 'nvidia',
                ...(uuid ? { DeviceIDs: [uuid] } : { Count: -1 }),
                Capabilities: [['gpu', 'compute', 'utility']],
              },
            ]
          : [],
    },
  };
}
