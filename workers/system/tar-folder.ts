import { once } from 'node:events';
import { mkdir } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { create, extract, type Pack } from 'tar';

export const packFolder = (folder: string): Pack => create({ cwd: folder, portable: true, gzip: { level: 1 } }, ['.']);

/** Unpacks an archive that `packFolder` made. It is not safe for archives from anywhere else. */
export async function unpackFolder(archive: AsyncIterable<Buffer> | Buffer[], folder: string): Promise<void> {
  await mkdir(folder, { recursive: true });
  // We wrote the archive from a folder, so with symbolic links dropped no path in it leads outside. tar's own
  // check of paths reads a backslash as a separator, and would refuse names that are legal here.
  const unpack = extract({
    cwd: folder,
    strict: true,
    preserveOwner: false,
    preservePaths: true,
    filter: (_, entry) => 'type' in entry && entry.type !== 'SymbolicLink',
  });
  // `pipeline` cannot be used here. Fed from an iterable, it takes one of tar's `drain` events for the end, and returns
  // with files missing.
  const source = Readable.from(archive);
  source.pipe(unpack.on('error', (error) => source.destroy(error)));
  await Promise.all([once(unpack, 'finish'), finished(source)]);
}
