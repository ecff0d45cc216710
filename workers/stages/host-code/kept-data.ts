import type { Reader } from '../../../core/tasks/reference/data.ts';
import { bytesOf, decoders, type ElementType } from '../../../core/tasks/reference/element.ts';
import type { Kept } from '../observe/trace.ts';

/** A range of an allocation, `to` excluded, and what is known of the bytes that it held. */
export interface Contents {
  from: number;
  to: number;
  /** Where the recorder kept the bytes. */
  kept?: Kept | null | undefined;
  /** The value that a fill gave to every byte. */
  byte?: number | undefined;
  /** For a copy of rows, whose pitch on the device is not their pitch in the kept bytes. */
  rows?: { width: number; devicePitch: number; hostPitch: number } | undefined;
}

/** Where the byte at this distance into the range lies in the kept bytes. Null between two rows. */
function keptOffset(distance: number, { rows }: Contents): number | null {
  if (!rows) return distance;
  const column = distance % rows.devicePitch;
  return column < rows.width ? Math.floor(distance / rows.devicePitch) * rows.hostPitch + column : null;
}

/** Reads the array that starts at `start` in an allocation. The latest of `layers` wins, and an unknown element is NaN. */
export function readerOver(layers: Contents[], start: number, type: ElementType, data: Buffer): Reader {
  const width = bytesOf(type);
  const view = new DataView(data.buffer, data.byteOffset, data.length);
  const decode = decoders[type];
  const filledWith = Array.from({ length: 256 }, (_, byte) =>
    decode(new DataView(new Uint8Array(width).fill(byte).buffer), 0),
  );
  return (index) => {
    const position = start + index * width;
    const layer = layers.findLast(({ from, to }) => from < position + width && position < to);
    if (!layer || position < layer.from || position + width > layer.to) return Number.NaN;
    if (layer.byte !== undefined) return filledWith[layer.byte] ?? Number.NaN;
    const { kept } = layer;
    const offset = keptOffset(position - layer.from, layer);
    if (!kept || offset === null || offset + width > kept.bytes || kept.at + kept.bytes > data.length)
      return Number.NaN;
    return decode(view, kept.at + offset);
  };
}
