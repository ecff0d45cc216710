// Builds the compose stack from the last commit and uses it, with an engine of its own and no image registry.
//   npm run bench compose                     everything, in a temporary folder
//   npm run bench compose <folder> <step>...  some of bases, images and stack, in a folder that is kept
// It needs root, Debian's mmdebstrap, iptables, iproute2 and tini, and docker-compose and docker-buildx on PATH.
import assert from 'node:assert/strict';
import { mkdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { packageRoot } from '../../workers/system/package-root.ts';
import { withScratch } from '../../workers/system/scratch.ts';
import { whyNoDocker } from '../support/docker-engine.ts';
import { importBases } from './compose/bases.ts';
import { withEngine } from './compose/engine.ts';
import { newHost } from './compose/host.ts';
import { timed } from './timed.ts';

// Builds fetch packages, so they borrow this host's network, which their engine leaves as it is.
const steps: Record<string, (folder: string) => Promise<unknown>> = {
  bases: (folder) => withEngine(folder, 'untouched', (engine) => timed('stand-in bases', () => importBases(engine))),
  images: (folder) =>
    withEngine(folder, 'untouched', async (engine) => {
      const { compose } = await newHost(engine, 'warpgrade');
      const files = ['docker-compose.yml', 'docker-compose.cpu.yml', join(packageRoot, 'test/bench/compose/build.yml')];
      await timed('images', () => compose(...files.flatMap((file) => ['--file', file]), 'build'));
      console.log((await engine.docker('images', 'warpgrade-*', '--format', '\t{{.Repository}} {{.Size}}')).stdout);
    }),
  // Bridges, firewall rules and published ports all stay in a network namespace that has no way out.
  stack: (folder) =>
    execa('unshare', ['--net', process.execPath, fileURLToPath(import.meta.resolve('./compose/stack.js')), folder], {
      stdio: 'inherit',
    }),
};

async function run(folder: string, names: string[]): Promise<void> {
  await mkdir(folder, { recursive: true });
  for (const name of names) await (steps[name] ?? assert.fail(`There is no step ${name}.`))(folder);
}

assert(!whyNoDocker, `${whyNoDocker}`);
const [kept, ...asked] = process.argv.slice(2);
const names = asked.length > 0 ? asked : Object.keys(steps);
await (kept ? run(resolve(kept), names) : withScratch((folder) => run(folder, names)));
