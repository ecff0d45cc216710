import assert from 'node:assert/strict';
import { cp, realpath, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { findHostToolchain } from '../../../workers/sandbox/job/host-toolchain.ts';
import { packageRoot } from '../../../workers/system/package-root.ts';
import type { Engine } from './engine.ts';

const bases = ['node', 'cuda', 'postgres', 'redis', 'caddy'];

/** The settings that put the stand-ins in place of the published images. */
export const baseImages = Object.fromEntries(bases.map((base) => [`${base.toUpperCase()}_IMAGE`, `stand-in-${base}`]));

/** Makes the stand-ins from Debian's packages and this host's Node and CUDA toolkit. */
export async function importBases({ folder, docker }: Engine): Promise<void> {
  const debian = join(folder, 'debian.tar');
  await execa`mmdebstrap --variant=minbase --mode=root bookworm ${debian}`;
  await docker('import', debian, 'stand-in-debian');
  await rm(debian);

  const context = join(folder, 'bases');
  const { toolkit } = await findHostToolchain({ searchPath: process.env.PATH ?? '', extraPaths: [] });
  const node = await realpath(process.execPath);
  const parts = {
    '.': join(packageRoot, 'test/bench/compose/bases'),
    node,
    npm: join(dirname(node), '../lib/node_modules/npm'),
    cuda: toolkit ?? assert.fail('This host has no nvcc.'),
    'authorities.crt': await realpath('/etc/ssl/certs/ca-certificates.crt'),
  };
  for (const [name, source] of Object.entries(parts)) {
    await cp(source, join(context, name), { recursive: true, verbatimSymlinks: true });
  }
  for (const base of bases) {
    await docker('buildx', 'build', '--network', 'host', '--target', base, '--tag', `stand-in-${base}`, context);
  }
  await rm(context, { recursive: true });
}
