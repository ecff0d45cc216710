import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { chmod, mkdir, mkdtemp, readFile, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Mount, Sandbox } from '../sandbox/job/sandbox.ts';
import { listFiles } from '../system/list-files.ts';
import { packageRoot } from '../system/package-root.ts';

const sources = join(packageRoot, 'workers/native');

export const nativeSources: Mount = { source: sources, target: '/native', mode: 'read' };

/** Where jobs see the compiled tools. */
export const toolsRoot = '/tools';

/** Arguments for g++, or for a cubin nvcc, by the name of the file that they make. */
export type Recipes = Record<string, string>;

// nvcc knows where its headers are; a conda prefix and NVIDIA's installer put them in different places.
const findHeaders = `headers=$(nvcc --dryrun -E -x cu /dev/null 2>&1 | sed -n 's/^#\\$ INCLUDES="-I\\([^"]*\\)".*/\\1/p')`;

async function digestOfSources(): Promise<string> {
  const hash = createHash('sha256');
  for (const file of await listFiles(sources)) hash.update(await readFile(join(sources, file)));
  return hash.digest('hex');
}

/**
 * Returns a folder of the cache that `compile` has filled. It is named after the recipe, our own sources, the compilers
 * and the processor, and is reused for as long as those stay the same.
 */
export async function compiledOnce(
  sandbox: Sandbox,
  cache: string,
  { kind, recipe }: { kind: string; recipe: unknown },
  compile: (into: string) => Promise<void>,
): Promise<string> {
  const describe = 'nvcc --version && g++ --version && ldd --version && g++ -march=native -Q --help=target';
  const versions = await sandbox.run({ command: ['bash', '-c', describe] });
  if (versions.exitCode !== 0) {
    throw new Error(`nvcc and g++ must both work in the sandbox. Run \`warpgrade doctor\`.\n${versions.stderr.trim()}`);
  }
  const key = createHash('sha256').update(JSON.stringify([await digestOfSources(), versions.stdout, recipe]));
  const folder = join(cache, `${kind}-${key.digest('hex').slice(0, 16)}`);
  if (existsSync(folder)) return folder;

  await mkdir(cache, { recursive: true });
  const staging = await mkdtemp(`${folder}-`);
  try {
    await compile(staging);
    await Promise.all(['', ...(await listFiles(staging))].map((name) => chmod(join(staging, name), 0o755)));
    await rename(staging, folder).catch((error: unknown) => {
      // Another worker on this host got there first.
      if (!existsSync(folder)) throw error;
    });
    return folder;
  } finally {
    await rm(staging, { recursive: true, force: true });
  }
}

/**
 * Compiles our C++ inside the sandbox, so that it matches the libraries it will run against, and returns the folder
 * that holds it. Each wave of recipes may use the files of those before it.
 */
export function nativeTools(sandbox: Sandbox, cache: string, ...waves: Recipes[]): Promise<string> {
  return compiledOnce(sandbox, cache, { kind: 'tools', recipe: waves }, async (into) => {
    const compilations = waves.flatMap((recipes) => [
      ...Object.entries(recipes).map(
        ([name, flags]) =>
          `${name.endsWith('.cubin') ? 'nvcc' : 'g++'} -std=c++17 -I"$headers" -I/native ${flags} -o /out/${name} & jobs+=($!)`,
      ),
      `for job in "\${jobs[@]}"; do wait "$job" || exit; done; jobs=()`,
    ]);
    const { exitCode, stderr } = await sandbox.run({
      command: ['bash', '-c', [findHeaders, ...compilations].join('\n')],
      mounts: [nativeSources],
      collectInto: into,
      limits: { timeMs: 300_000 },
    });
    if (exitCode !== 0) throw new Error(`Warpgrade's own CUDA tools did not compile:\n${stderr.slice(0, 4000)}`);
  });
}
