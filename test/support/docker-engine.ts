import { createReadStream } from 'node:fs';
import { mkdir, mkdtemp, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import Docker from 'dockerode';
import { execa } from 'execa';
import { create } from 'tar';
import { findProgram } from '../../workers/sandbox/job/host-toolchain.ts';
import { packageRoot } from '../../workers/system/package-root.ts';

export interface DockerEngine {
  docker: Docker;
  /** Settings that make `openSandbox` use this engine with the host's compilers. */
  env: Record<string, string>;
  stop(): Promise<void>;
}

export const baseImage = 'warpgrade-test-base';

const unpacked = ['usr/sbin', 'usr/bin'].map((folder) => join(packageRoot, '.cache/docker', folder));
const searchPath = [...unpacked, ...(process.env.PATH ?? '').split(':'), '/usr/sbin'];
const dockerd = findProgram('dockerd', searchPath);

function missing(): string | null {
  if (process.getuid?.() !== 0) return 'only root can start a Docker engine';
  return dockerd ? null : 'no dockerd is installed; npm test fetches one on Debian and Ubuntu';
}

/** Why tests that need an engine are skipped here, or null. */
export const whyNoDocker = missing();

/** An image with no programs at all: the sandbox mounts the host's. */
async function importBaseImage(docker: Docker, folder: string): Promise<void> {
  const root = join(folder, 'image');
  await mkdir(join(root, 'etc'), { recursive: true });
  await writeFile(join(root, 'etc/passwd'), 'student:x:60600:60599::/tmp:/bin/sh\n');
  for (const name of ['bin', 'sbin', 'lib', 'lib64']) {
    await mkdir(join(root, 'usr', name), { recursive: true });
    await symlink(`usr/${name}`, join(root, name));
  }
  await create({ cwd: root, file: `${root}.tar` }, ['.']);
  await text(await docker.importImage(createReadStream(`${root}.tar`), { repo: baseImage }));
}

/** Starts an engine of its own, with its own socket and storage and no networking. */
export async function startDockerEngine(): Promise<DockerEngine> {
  if (!dockerd) throw new Error(`Cannot start Docker: ${whyNoDocker}.`);
  const folder = await mkdtemp(join(tmpdir(), 'wg-docker-'));
  const socketPath = join(folder, 'docker.sock');
  const config = {
    hosts: [`unix://${socketPath}`],
    'data-root': join(folder, 'data'),
    'exec-root': join(folder, 'run'),
    pidfile: join(folder, 'pid'),
    'containerd-namespace': 'warpgrade-test',
    'storage-driver': 'vfs',
    bridge: 'none',
    iptables: false,
    ip6tables: false,
    'ip-forward': false,
    'ip-masq': false,
  };
  await writeFile(join(folder, 'daemon.json'), JSON.stringify(config));
  const engine = execa(dockerd, ['--config-file', join(folder, 'daemon.json')], {
    env: { PATH: searchPath.join(':') },
    reject: false,
    forceKillAfterDelay: 20_000,
  });
  async function stop(): Promise<void> {
    engine.kill();
    await engine;
    await execa('umount', ['--recursive', join(folder, 'run/netns/default')], { reject: false });
    await rm(folder, { recursive: true, force: true });
  }

  const docker = new Docker({ socketPath });
  while (!(await docker.ping().catch(() => false))) {
    if (engine.exitCode !== null || engine.signalCode !== null) {
      await stop();
      throw new Error(`dockerd did not start:\n${(await engine).stderr.slice(-2000)}`);
    }
    await sleep(100);
  }
  await importBaseImage(docker, folder);
  const env = {
    WARPGRADE_SANDBOX: 'docker',
    WARPGRADE_SANDBOX_IMAGE: baseImage,
    WARPGRADE_SANDBOX_TOOLCHAIN: 'host',
    DOCKER_HOST: `unix://${socketPath}`,
  };
  return { docker, env, stop };
}
