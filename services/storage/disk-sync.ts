import type { Dirent } from 'node:fs';
import { mkdir, open, readdir, rename } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import pLimit from 'p-limit';

// A file's content is on the disk once the file is synced, and its name once the folder that holds it is synced.

/** A file system serves syncs that arrive together with one flush. */
const syncsAtOnce = 16;

async function syncPath(path: string): Promise<void> {
  const handle = await open(path, 'r');
  await handle.sync().finally(() => handle.close());
}

async function syncFolder(folder: string): Promise<void> {
  try {
    await syncPath(folder);
  } catch (error) {
    // Like Postgres, we pass over a folder that we may not read, or whose file system cannot sync folders.
    const { code = '' } = error as NodeJS.ErrnoException;
    if (!['EACCES', 'EINVAL', 'EBADF'].includes(code)) throw error;
  }
}

export const syncName = (path: string): Promise<void> => syncFolder(dirname(resolve(path)));

async function syncEntry(entry: Dirent): Promise<void> {
  const path = join(entry.parentPath, entry.name);
  if (entry.isFile()) await syncPath(path);
  if (entry.isDirectory()) await syncFolder(path);
}

/** Syncs a folder, everything in it at any depth, and its name. */
export async function syncTree(folder: string): Promise<void> {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  const limit = pLimit(syncsAtOnce);
  await Promise.all(entries.map((entry) => limit(syncEntry, entry)));
  await syncFolder(folder);
  await syncName(folder);
}

/** Syncs a file and its name. */
export async function syncFile(file: string): Promise<void> {
  await syncPath(file);
  await syncName(file);
}

/** Renames a file or a folder within its folder, so that the new name survives a power cut. Sync its content first. */
export async function renameDurably(from: string, to: string): Promise<void> {
  await rename(from, to);
  await syncName(to);
}

/** Makes a private folder and any that are missing above it, and syncs their names. Returns whether it was missing. */
export async function makeFolderDurably(folder: string): Promise<boolean> {
  const path = resolve(folder);
  const highestMade = await mkdir(path, { recursive: true, mode: 0o700 });
  if (highestMade === undefined) return false;
  for (let made = path; made.startsWith(highestMade); made = dirname(made)) await syncName(made);
  return true;
}
