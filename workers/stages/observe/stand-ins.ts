import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

/**
 * Every number in a stand-in file has this value, since any of them may be read as a size. The kernels are checked on
 * our own data afterwards.
 */
const side = 64;
/** Enough rows for three square matrices and their sizes. */
const rows = 3 * side + 4;

const table = (separator: string): string => `${Array(side).fill(side).join(separator)}\n`.repeat(rows);
const pixels = (channels: number): Buffer =>
  Buffer.from(Array.from({ length: side * side * channels }, (_, i) => i % 251));
const netpbm = (magic: string, channels: number): Buffer =>
  Buffer.concat([Buffer.from(`${magic}\n${side} ${side}\n255\n`), pixels(channels)]);

function bitmap(): Buffer {
  const data = pixels(3);
  const header = Buffer.alloc(54);
  header.write('BM');
  const fields = { 2: header.length + data.length, 10: header.length, 14: 40, 18: side, 22: side, 34: data.length };
  for (const [offset, value] of Object.entries(fields)) header.writeUInt32LE(value, Number(offset));
  // One plane, of 24 bits a pixel.
  header.writeUInt16LE(1, 26);
  header.writeUInt16LE(24, 28);
  return Buffer.concat([header, data]);
}

/** Writes the files that the recorder opens in place of a program's missing ones, each named for an extension. */
export async function writeStandIns(folder: string): Promise<void> {
  // stb_image, which students use for these formats, goes by a file's contents and reads Netpbm too.
  const colourImage = netpbm('P6', 3);
  const files = {
    text: table(' '),
    csv: table(','),
    binary: Buffer.from(new Int32Array(side * rows).fill(side).buffer),
    pgm: netpbm('P5', 1),
    bmp: bitmap(),
    ppm: colourImage,
    png: colourImage,
    jpg: colourImage,
    jpeg: colourImage,
  };
  await mkdir(folder, { recursive: true });
  await Promise.all(Object.entries(files).map(([name, contents]) => writeFile(join(folder, name), contents)));
}
