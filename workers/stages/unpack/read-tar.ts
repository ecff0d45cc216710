import { createReadStream } from 'node:fs';
import { posix } from 'node:path';
import { PassThrough } from 'node:stream';
import { Parser, type ReadEntry } from 'tar';
import { damaged, type Entry } from './entry.ts';

async function* wholeContent(entry: ReadEntry, path: string): AsyncGenerator<Buffer> {
  let bytes = 0;
  for await (const piece of entry) {
    bytes += piece.length;
    yield piece;
  }
  if (bytes !== entry.size) throw damaged(path);
}

function entryOf(entry: ReadEntry, path: string): Entry | null {
  const { type, path: name, linkpath = '', mode = 0 } = entry;
  const common = { name, executable: (mode & 0o100) !== 0 };
  if (type === 'Directory') return { ...common, kind: 'folder', content: () => [] };
  if (type === 'SymbolicLink' || type === 'Link') {
    // A hard link names its target from the top of the archive, and a symbolic link from its own folder.
    const target = type === 'Link' ? posix.relative(posix.dirname(`/${name}`), `/${linkpath}`) : linkpath;
    return { ...common, kind: 'link', content: () => [Buffer.from(target)] };
  }
  return /^(Old|Contiguous)?File$/.test(type)
    ? { ...common, kind: 'file', content: () => wholeContent(entry, path) }
    : null;
}

/** The entries of a tar file that is not compressed, less its devices and pipes. `path` is what errors call it. */
export async function* readTar(file: string, path: string): AsyncGenerator<Entry> {
  const entries = new PassThrough({ objectMode: true });
  const source = createReadStream(file);
  const parser = new Parser({ strict: true, brotli: false, zstd: false, onReadEntry: (entry) => entries.write(entry) });
  let failure: unknown;
  let current: ReadEntry | undefined;
  function fail(error: unknown): void {
    failure ??= error;
    entries.end();
    if (current?.remain) current.end();
  }
  parser.on('error', fail).on('end', () => entries.end());
  entries.on('error', fail);
  source.on('error', fail).on('end', () => parser.end());
  source.on('data', (piece) => failure || parser.write(piece) || source.pause());
  parser.on('drain', () => source.resume());
  try {
    for await (const member of entries as AsyncIterable<ReadEntry>) {
      if (failure) break;
      current = member;
      const entry = entryOf(member, path);
      if (entry) yield entry;
      // The parser goes on only when this entry has been read or passed over.
      member.resume();
    }
    if (failure) throw failure;
  } finally {
    source.destroy();
  }
}
