// Installs the last commit outside the checkout in each way that npm offers, and uses each installation.
//   npm run bench install [tarball|git|global-tarball|global-git]...
import assert from 'node:assert/strict';
import { cp, mkdir, readFile, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { gradeSchema } from '../../core/grade/grade.ts';
import { packageRoot } from '../../workers/system/package-root.ts';
import { withScratch } from '../../workers/system/scratch.ts';
import { listenOnLoopback } from '../support/git-server.ts';
import { assertModelGrade } from './model-grade.ts';
import { timed } from './timed.ts';

const ways = ['tarball', 'git', 'global-tarball', 'global-git'];
const asked = process.argv.length > 2 ? process.argv.slice(2) : ways;
for (const way of asked) assert(ways.includes(way), `The ways to install are ${ways.join(', ')}.`);

const engineMirror = await listenOnLoopback((_, response) => response.writeHead(403).end());

// As in a user's shell: nothing that `npm run` sets, and none of the checkout's programs on PATH.
const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(npm_|DATABASE_URL|REDIS_URL)/.test(name))),
  PATH: process.env.PATH?.split(':')
    .filter((folder) => !folder.endsWith('node_modules/.bin'))
    .join(':'),
  PRISMA_ENGINES_MIRROR: engineMirror.origin,
};
const within = (cwd: string) => execa({ cwd, env, extendEnv: false });

async function pack(clone: string): Promise<string> {
  const [{ filename, entryCount }] = JSON.parse((await within(clone)`npm pack --json`).stdout);
  const tarball = join(clone, filename);
  console.log(`${filename}: ${entryCount} files, ${((await stat(tarball)).size / 2 ** 20).toFixed(1)} MiB`);
  return tarball;
}

/** Returns the installed command. */
async function install(spec: string, folder: string, global: boolean): Promise<string> {
  if (global) await within(folder)`npm install --global --prefix ${folder} ${spec}`;
  else {
    await writeFile(join(folder, 'package.json'), '{}');
    await within(folder)`npm install ${spec}`;
  }
  return join(folder, global ? 'bin' : 'node_modules/.bin', 'warpgrade');
}

async function grade(warpgrade: string, folder: string): Promise<string> {
  const { stdout } = await within(folder)`${warpgrade} grade model --lane cpu --json --html grade.html`;
  assert.match(await readFile(join(folder, 'grade.html'), 'utf8'), /<style>/);
  return assertModelGrade(gradeSchema.parse(JSON.parse(stdout)));
}

async function serve(warpgrade: string, folder: string): Promise<void> {
  const service = within(folder)({ reject: false })`${warpgrade} serve --port 0`;
  try {
    for await (const line of service.iterable({ from: 'stderr' })) {
      const origin = /listening on (\S+);/.exec(line)?.[1];
      if (!origin) continue;
      const page = await (await fetch(origin)).text();
      const assets = page.match(/\/assets\/[^"]+/g) ?? assert.fail(`The dashboard is not served: ${page}`);
      for (const path of [...assets, '/docs']) assert.equal((await fetch(origin + path)).status, 200, path);
      const health = await (await fetch(`${origin}/healthz`)).text();
      assert.equal(JSON.parse(health).status, 'ok', health);
      service.kill();
      return;
    }
    assert.fail((await service).message);
  } finally {
    service.kill();
    await service;
  }
}

await withScratch(async (scratch) => {
  const clone = join(scratch, 'clone');
  await execa`git clone ${packageRoot} ${clone}`;
  const tarball = asked.some((way) => way.endsWith('tarball')) ? await timed('npm pack', () => pack(clone)) : '';
  for (const way of asked) {
    const folder = join(scratch, way);
    await mkdir(folder);
    await cp(join(clone, 'examples/model'), join(folder, 'model'), { recursive: true });
    const spec = way.endsWith('git') ? `git+file://${clone}` : tarball;
    const warpgrade = await timed(`${way}: install`, () => install(spec, folder, way.startsWith('global')));
    console.log(await timed(`${way}: grade`, () => grade(warpgrade, folder)));
    await timed(`${way}: serve the dashboard`, () => serve(warpgrade, folder));
  }
  console.log(`Downloads of Prisma's engines, all refused: ${engineMirror.requests.length}`);
}).finally(engineMirror.close);
