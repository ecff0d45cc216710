/** A file that claims to be a binary and does not add up. Whatever a sandbox hands back can be forged. */
export class MalformedBinaryError extends Error {
  override name = 'MalformedBinaryError';
}

/** `subarray` that refuses to run past the end. */
export function slice(bytes: Buffer, offset: number | bigint, length: number | bigint): Buffer {
  const start = Number(offset);
  const end = start + Number(length);
  if (end > bytes.length) throw new MalformedBinaryError('A part of the file lies beyond its end.');
  return bytes.subarray(start, end);
}

const maxNameBytes = 4096;

function nameAt(table: Buffer, offset: number): string {
  const window = table.subarray(offset, offset + maxNameBytes);
  const end = window.indexOf(0);
  return window.toString('utf8', 0, end < 0 ? window.length : end);
}

const littleEndian64 = Buffer.from('\x7fELF\x02\x01', 'latin1');
const sectionHeaderBytes = 64;
const noBits = 8;

/** The sections of a 64-bit little-endian ELF file, by name. */
export function elfSections(bytes: Buffer): Map<string, Buffer> {
  const header = slice(bytes, 0, 64);
  if (!header.subarray(0, 6).equals(littleEndian64)) throw new MalformedBinaryError('Not a 64-bit ELF file.');
  const count = header.readUInt16LE(60);
  const table = slice(bytes, header.readBigUInt64LE(40), count * sectionHeaderBytes);
  const entry = (index: number) => slice(table, index * sectionHeaderBytes, sectionHeaderBytes);
  const content = (section: Buffer) =>
    section.readUInt32LE(4) === noBits
      ? Buffer.alloc(0)
      : slice(bytes, section.readBigUInt64LE(24), section.readBigUInt64LE(32));
  const names = content(entry(header.readUInt16LE(62)));
  return new Map(Array.from({ length: count }, (_, i) => [nameAt(names, entry(i).readUInt32LE(0)), content(entry(i))]));
}

const neededTag = 1n;
const maxDynamicEntries = 1024;

/** The shared libraries that the file asks the loader for. */
export function neededLibraries(sections: Map<string, Buffer>): string[] {
  const dynamic = sections.get('.dynamic');
  const strings = sections.get('.dynstr');
  if (!dynamic || !strings) return [];
  const count = Math.min(Math.floor(dynamic.length / 16), maxDynamicEntries);
  return Array.from({ length: count }, (_, i) => i * 16)
    .filter((at) => dynamic.readBigUInt64LE(at) === neededTag)
    .map((at) => nameAt(strings, dynamic.readUInt32LE(at + 8)));
}
