import { isUtf8 } from 'node:buffer';
import { crc32 } from 'node:zlib';
import iconv from 'iconv-lite';
import yauzl from 'yauzl';
import { CheckoutError } from '../../../core/git/checkout-error.ts';
import { damaged, type Entry } from './entry.ts';

const unicodePathField = 0x7075;
const unixLink = 0o120000;
const unixKinds = 0o170000;

/**
 * macOS writes UTF-8 without saying so. Windows writes its DOS code page, and 850 is the Spanish one, which has all the
 * accented letters of 437 in the same places.
 */
function nameOf({ fileNameRaw, generalPurposeBitFlag, extraFields }: yauzl.Entry): string {
  if (isUtf8(fileNameRaw)) return fileNameRaw.toString();
  if (!extraFields.some(({ id }) => id === unicodePathField)) return iconv.decode(fileNameRaw, 'cp850');
  return yauzl.getFileNameLowLevel(generalPurposeBitFlag, fileNameRaw, extraFields, false);
}

async function* checkedContent(zip: yauzl.ZipFile, entry: yauzl.Entry, path: string): AsyncGenerator<Buffer> {
  if (entry.isEncrypted()) throw new CheckoutError('archive-encrypted', { path });
  if (!entry.canDecodeFileData()) throw new CheckoutError('archive-method', { path });
  let checksum = 0;
  for await (const piece of await zip.openReadStreamPromise(entry)) {
    checksum = crc32(piece, checksum);
    yield piece;
  }
  // The library does not compare checksums, and a flipped bit in a source file would be graded as the student's.
  if (checksum !== entry.crc32) throw damaged(path);
}

/** The entries of a zip file. `path` is what errors call it. */
export async function* readZip(file: string, path: string): AsyncGenerator<Entry> {
  const zip = await yauzl.openPromise(file, { decodeStrings: false, autoClose: false });
  try {
    for await (const entry of zip.eachEntry()) {
      const name = nameOf(entry);
      const mode = entry.externalFileAttributes >>> 16;
      const kindOfFile = (mode & unixKinds) === unixLink ? 'link' : 'file';
      yield {
        name,
        kind: /[\\/]$/.test(name) ? 'folder' : kindOfFile,
        executable: (mode & 0o100) !== 0,
        content: () => checkedContent(zip, entry, path),
      };
    }
  } finally {
    zip.close();
  }
}
