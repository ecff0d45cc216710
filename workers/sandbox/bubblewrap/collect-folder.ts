import { chmod, copyFile, lstat, mkdir, readdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { CollectionBudget, collectedMode } from '../job/collection-budget.ts';

/** Copies the regular files of a finished job's folder. Nothing may still be writing to it. */
export async function collectFolder(from: string, into: string, diskBytes: number): Promise<void> {
  const budget = new CollectionBudget(diskBytes);
  const files: { path: string; mode: number }[] = [];

  async function list(folder: string): Promise<void> {
    // The job may have taken away its own right to read.
    await chmod(join(from, folder), 0o700);
    for (const entry of await readdir(join(from, folder), { withFileTypes: true })) {
      const path = join(folder, entry.name);
      if (entry.isDirectory() && budget.admits(path, 0)) await list(path);
      const stats = entry.isFile() ? await lstat(join(from, path)).catch(() => null) : null;
      if (stats && budget.admits(path, stats.size)) files.push({ path, mode: collectedMode(stats.mode) });
    }
  }
  await list('');

  for (const { path, mode } of files) {
    // copyFile carries the mode over, so it is made harmless first.
    await chmod(join(from, path), mode);
    await mkdir(dirname(join(into, path)), { recursive: true });
    await copyFile(join(from, path), join(into, path));
  }
}
