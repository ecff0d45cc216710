import assert from 'node:assert/strict';
import { mkdir, rm, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { findProgram } from '../../../workers/sandbox/job/host-toolchain.ts';
import { packageRoot } from '../../../workers/system/package-root.ts';

export interface Engine {
  folder: string;
  socketPath: string;
  /** Makes the `docker` command use this engine, and nothing of the user's configuration. */
  env: Record<string, string>;
  docker(...args: string[]): Promise<{ stdout: string }>;
}

const unpacked = ['usr/sbin', 'usr/bin'].map((folder) => join(packageRoot, '.cache/docker', folder));
const searchPath = [...unpacked, ...(process.env.PATH ?? '').split(':'), '/usr/sbin'];
const program = (name: string): string => findProgram(name, searchPath) ?? assert.fail(`${name} is not on PATH.`);

const untouched = { bridge: 'none', iptables: false, ip6tables: false, 'ip-forward': false, 'ip-masq': false };

async function clientFolder(folder: string): Promise<string> {
  const plugins = join(folder, 'client/cli-plugins');
  await rm(plugins, { recursive: true, force: true });
  await mkdir(plugins, { recursive: true });
  for (const name of ['docker-compose', 'docker-buildx']) await symlink(program(name), join(plugins, name));
  return join(folder, 'client');
}

/** Runs an engine whose images stay in `folder`. Only inside a network namespace may its network be `managed`. */
export async function withEngine<T>(
  folder: string,
  network: 'untouched' | 'managed',
  work: (engine: Engine) => Promise<T>,
): Promise<T> {
  const socketPath = join(folder, 'docker.sock');
  const env = {
    PATH: searchPath.join(':'),
    DOCKER_HOST: `unix://${socketPath}`,
    DOCKER_CONFIG: await clientFolder(folder),
  };
  const docker = (...args: string[]) => execa('docker', args, { env, extendEnv: false });
  const answers = () => docker('version').then(Boolean, () => false);
  // Another run's engine may be outside this network namespace.
  assert(!(await answers()), `Another run is using ${folder}.`);
  const config = {
    hosts: [env.DOCKER_HOST],
    'data-root': join(folder, 'data'),
    'exec-root': join(folder, 'run'),
    pidfile: join(folder, 'pid'),
    'containerd-namespace': 'warpgrade-compose',
    'init-path': findProgram('docker-init', searchPath) ?? program('tini-static'),
    ...(network === 'untouched' && untouched),
  };
  await writeFile(join(folder, 'daemon.json'), JSON.stringify(config));
  // The engine runs in a mount namespace of its own, so that none of its mounts outlives it.
  const daemon = execa('unshare', ['--mount', 'dockerd', '--config-file', join(folder, 'daemon.json')], {
    env,
    reject: false,
    forceKillAfterDelay: 60_000,
  });
  try {
    while (!(await answers())) {
      if (daemon.exitCode !== null) assert.fail(`dockerd did not start:\n${(await daemon).stderr.slice(-2000)}`);
      await sleep(200);
    }
    return await work({ folder, socketPath, env, docker });
  } finally {
    daemon.kill();
    await daemon;
  }
}
