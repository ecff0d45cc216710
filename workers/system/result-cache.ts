import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { fileURLToPath } from 'node:url';
import { listFiles } from './list-files.ts';
import { packageRoot } from './package-root.ts';

/**
 * What earlier gradings worked out, by a digest of everything that went into it. A student's Makefile can influence
 * what is put here, so a cache must never be shared between students.
 */
export interface ResultCache {
  get(key: string): Promise<Buffer | null>;
  put(key: string, value: Buffer): Promise<void>;
}

const digestOf = (parts: unknown): string => createHash('sha256').update(JSON.stringify(parts)).digest('hex');

async function digestOfGrader(): Promise<string> {
  const running = join(dirname(fileURLToPath(import.meta.url)), '..');
  const folders = [
    running,
    join(running, '../core'),
    ...['native', 'stages/build/scripts'].map((name) => join(packageRoot, 'workers', name)),
  ];
  return digestOf(
    await Promise.all(folders.map(async (folder) => [...(await digestsOf(folder, await listFiles(folder)))])),
  );
}
let grader: Promise<string> | undefined;

/** The grader's own code is part of every key, so that results from before an upgrade are never reused. */
export async function keyOf(parts: unknown): Promise<string> {
  grader ??= digestOfGrader();
  return digestOf([await grader, parts]);
}

/** The digest of each of a folder's `files`. */
export async function digestsOf(folder: string, files: string[]): Promise<Map<string, string>> {
  const digests = new Map<string, string>();
  for (const file of files) {
    const hash = createHash('sha256');
    await pipeline(createReadStream(join(folder, file)), hash);
    digests.set(file, hash.digest('hex'));
  }
  return digests;
}
