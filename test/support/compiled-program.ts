import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { packageRoot } from '../../workers/system/package-root.ts';

/** Compiles a program for a test to start, since Node 20 runs no TypeScript. */
export async function compiledProgram(entry: string): Promise<{ path: string; remove(): Promise<void> }> {
  // The output stays inside the package, where its imports resolve.
  await mkdir(join(packageRoot, '.cache'), { recursive: true });
  const folder = await mkdtemp(join(packageRoot, '.cache', 'program-'));
  const flags =
    '--ignoreConfig --noCheck --module nodenext --target es2023 --rewriteRelativeImportExtensions --rootDir .';
  await execa('tsc', [...flags.split(' '), '--outDir', folder, entry], { cwd: packageRoot, preferLocal: true });
  return { path: join(folder, entry.replace(/\.ts$/, '.js')), remove: () => rm(folder, { recursive: true }) };
}
