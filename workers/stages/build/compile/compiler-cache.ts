import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { isSource } from '../../../source/cuda/read-sources.ts';
import { isDocument } from '../../../source/documents.ts';
import { isReadme } from '../../../system/list-files.ts';
import { digestsOf, keyOf, type ResultCache } from '../../../system/result-cache.ts';
import { packFolder, unpackFolder } from '../../../system/tar-folder.ts';

/**
 * The folders in which `scripts/recall.sh` keeps what calls to nvcc made: in the student's last build, and in this one.
 */
export interface CompilerCache {
  earlier: string;
  latest: string;
}

const mostBytes = 32 * 2 ** 20;

/**
 * Runs a build with the compiler's results from the student's last one. Each cached call checks its own inputs. The key
 * covers what a call cannot see: a new file that would hide a header, and any change to a Makefile or script.
 */
export async function withCompilerCache<T>(
  cache: ResultCache,
  { tree, scratch, architecture }: { tree: string; scratch: string; architecture: string },
  files: string[],
  work: (folders: CompilerCache) => Promise<T>,
): Promise<T> {
  const others = files.filter((file) => !isSource(file) && !isDocument(file) && !isReadme(file));
  const key = await keyOf([architecture, files.filter(isSource), [...(await digestsOf(tree, others))]]);
  const folders = { earlier: join(scratch, 'earlier'), latest: join(scratch, 'latest') };
  const [stored] = await Promise.all([cache.get(key), mkdir(folders.earlier), mkdir(folders.latest)]);
  if (stored) await unpackFolder([stored], folders.earlier);
  const result = await work(folders);
  const pieces: Buffer[] = [];
  let bytes = 0;
  for await (const piece of packFolder(folders.latest)) {
    bytes += piece.length;
    if (bytes <= mostBytes) pieces.push(piece);
  }
  if (bytes <= mostBytes) await cache.put(key, Buffer.concat(pieces));
  return result;
}
