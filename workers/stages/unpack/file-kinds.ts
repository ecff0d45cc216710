import { open } from 'node:fs/promises';

/** Each format by where its signature is, and what it says. */
const signatures = [
  ['zip', 0, 'PK\x03\x04'],
  ['zip', 0, 'PK\x05\x06'],
  ['gzip', 0, '\x1f\x8b'],
  ['rar', 0, 'Rar!'],
  ['7z', 0, '7z\xbc\xaf'],
  ['xz', 0, '\xfd7zXZ'],
  ['bzip2', 0, 'BZh'],
  ['zstd', 0, '\x28\xb5\x2f\xfd'],
  ['tar', 257, 'ustar'],
] as const;

export type Format = (typeof signatures)[number][0];

/** An archive's format by its content, since students rename them. Null for anything else. */
export async function formatOf(file: string): Promise<Format | null> {
  const handle = await open(file);
  const { buffer } = await handle.read(Buffer.alloc(512), 0, 512, 0).finally(() => handle.close());
  const start = buffer.toString('latin1');
  return signatures.find(([, offset, signature]) => start.startsWith(signature, offset))?.[0] ?? null;
}

export const isArchiveName = (path: string): boolean => /\.(zip|tar|tgz|gz|rar|7z|xz|txz|bz2|tbz2?|zst)$/i.test(path);
export const isNotebookName = (path: string): boolean => /\.ipynb$/i.test(path);

/** A path without its extension, where `.tar.gz` counts as one. */
export const stemOf = (path: string): string => path.replace(/(?<=[^/])(\.tar)?\.\w{1,5}$/i, '');

const clutter = /^(__MACOSX|\._.*|\.DS_Store|Thumbs\.db|desktop\.ini|\.git|\.vs|\.ipynb_checkpoints)$/i;

/** Whether a path is something that a system or an editor left, and no part of the work. */
export const isClutter = (path: string): boolean => path.split('/').some((name) => clutter.test(name));

/** A name from an archive or a notebook as a path that stays inside the tree. It is empty if nothing is left of it. */
export const safePath = (name: string): string =>
  name
    .normalize('NFC')
    .replace(/^[a-z]:(?=[\\/])/i, '')
    .replace(/[\p{Cc}\ufffd]/gu, '_')
    .split(/[\\/]/)
    .filter((part) => !['', '.', '..'].includes(part))
    .join('/');
