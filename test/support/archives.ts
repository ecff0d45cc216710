import { gzipSync } from 'node:zlib';
import { type Zippable, zipSync } from 'fflate';
import { Header, type HeaderData } from 'tar';

export type Contents = Record<string, string | Buffer>;

export function zipOf(files: Contents, level: 0 | 6 = 6): Buffer {
  const entries: Zippable = Object.fromEntries(
    Object.entries(files).map(([path, content]) => [path, Buffer.from(content)]),
  );
  return Buffer.from(zipSync(entries, { level }));
}

/** A tar file, written by hand so that it can hold what no tool would put in one. A member may be a bare header. */
export function tarOf(members: Record<string, string | Buffer | HeaderData>): Buffer {
  const blocks = Object.entries(members).flatMap(([path, member]) => {
    const isFile = typeof member === 'string' || Buffer.isBuffer(member);
    const content = Buffer.from(isFile ? member : '');
    const header = Buffer.alloc(512);
    new Header({ path, type: 'File', mode: 0o644, size: content.length, ...(isFile ? {} : member) }).encode(header);
    return [header, content, Buffer.alloc(-content.length & 511)];
  });
  return Buffer.concat([...blocks, Buffer.alloc(1024)]);
}

export const tarballOf = (files: Contents): Buffer => gzipSync(tarOf(files));

/** A notebook with these code cells. */
export const notebookOf = (...cells: string[]): string =>
  JSON.stringify({ nbformat: 4, cells: cells.map((cell) => ({ cell_type: 'code', source: cell.split(/(?<=\n)/) })) });

/** The same bytes with every occurrence of one text changed into another of the same length, both in Latin-1. */
export const patched = (bytes: Buffer, from: string, to: string): Buffer =>
  Buffer.from(bytes.toString('latin1').replaceAll(from, to), 'latin1');
