import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { Header, type HeaderData } from 'tar';
import { expect, it } from 'vitest';
import { temporaryFolder } from '../../../test/support/temporary-folder.ts';
import { ArchiveCollector } from './collect-archive.ts';

function archive(...entries: HeaderData[]): Buffer {
  return Buffer.concat(
    entries.flatMap((entry) => {
      const block = Buffer.alloc(512);
      new Header({ type: 'File', size: 0, mode: 0o644, ...entry }).encode(block);
      return [block, Buffer.alloc(Math.ceil((entry.size ?? 0) / 512) * 512)];
    }),
  );
}

async function collect(bytes: (root: string) => Buffer): Promise<string[]> {
  const root = await temporaryFolder({ 'into/.keep': '' });
  const collector = new ArchiveCollector(join(root, 'into'), 1000);
  collector.add(bytes(root));
  collector.end();
  return (await readdir(root, { recursive: true })).filter((path) => !['into', 'into/.keep'].includes(path)).sort();
}

it('keeps a forged archive inside its folder and its size', async () => {
  const collected = await collect((root) =>
    archive(
      { path: './link', type: 'SymbolicLink', linkpath: root },
      { path: './link/through' },
      { path: './../escaped' },
      { path: './first', size: 600 },
      { path: './second', size: 600 },
    ),
  );
  expect(collected).toEqual(['into/first', 'into/link', 'into/link/through']);
});

it('does not inflate a compressed archive, or fail on rubbish', async () => {
  expect(await collect(() => gzipSync(archive({ path: './file' })))).toEqual([]);
  expect(await collect(() => Buffer.alloc(2000, '.'))).toEqual([]);
});
