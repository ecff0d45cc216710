/** Row by row, one byte for each channel of a pixel. */
export interface Raster {
  width: number;
  height: number;
  pixels: Buffer;
}

const formats = { grey: { magic: 'P5', channels: 1 }, rgb: { magic: 'P6', channels: 3 } };

/** Null for anything but a whole binary PGM or PPM, whichever is asked for. */
export function parseNetpbm(file: Buffer | undefined, format: keyof typeof formats): Raster | null {
  const { magic, channels } = formats[format];
  const header = /^(P\d)\s(\d{1,5}) (\d{1,5})\s255\s/.exec(file?.toString('latin1', 0, 32) ?? '');
  if (!file || header?.[1] !== magic) return null;
  const width = Number(header[2]);
  const height = Number(header[3]);
  const pixels = file.subarray(header[0].length);
  return pixels.length === width * height * channels && pixels.length > 0 ? { width, height, pixels } : null;
}
