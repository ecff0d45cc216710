import { linesOf } from '../reference/data.ts';
import { type Expected, Sum } from '../reference/sum.ts';
import { type Data, type Operand, type Problem, type Sizes, sizeOf, transposed } from '../reference/task.ts';
import type { Mask } from './masks.ts';

/** Where a coordinate outside the image is read from; -1 reads a zero. */
const extensions = {
  zero: () => -1,
  clamp: (at: number, size: number) => (at < 0 ? 0 : size - 1),
  mirror: (at: number, size: number) => (at < 0 ? -at : 2 * size - 2 - at),
  reflect: (at: number, size: number) => (at < 0 ? -at - 1 : 2 * size - 1 - at),
  wrap: (at: number, size: number) => (at + size) % size,
};

/** Conventions that filter only where the mask fits, and what they put in the frame around. */
const frames = ['frame-untouched', 'frame-zero', 'frame-copied'] as const;

type Border = keyof typeof extensions | (typeof frames)[number] | 'valid';
export const borders: Border[] = ['zero', 'clamp', 'mirror', 'reflect', 'wrap', ...frames, 'valid'];

export interface Filter {
  image: Operand;
  output: Operand;
  mask: Mask;
  border: Border;
  flipped: boolean;
  channels: number;
  /** How channels lie. In a `bank`, as in a neural network, each of `filters` masks sums over all the planes. */
  layout: 'interleaved' | 'planar' | 'bank';
  filters: number;
}

const isExtension = (border: Border): border is keyof typeof extensions => border in extensions;
/** How much narrower the output is than the image. */
export const marginOf = ({ border, mask }: Filter): number =>
  border === 'valid' ? mask.side - 1 : mask.anchor === 'full' ? 1 - mask.side : 0;

function weightsOf(mask: Mask, data: Data): (tap: number) => number {
  if (!mask.operand) return (tap) => mask.weights[tap] ?? 0;
  const read = data.reader(mask.operand);
  return mask.separable ? (tap) => read(Math.floor(tap / mask.side)) * read(tap % mask.side) : read;
}

/** The mask that starts at a given tap, row by row as it meets the image. */
function tapTable({ mask, flipped }: Filter, data: Data): (firstTap: number) => Float64Array {
  const { side, rows = side, pitch } = mask;
  const weight = weightsOf(mask, data);
  return linesOf(rows * side, (firstTap, at) => {
    const from = flipped ? rows * side - 1 - at : at;
    return weight(firstTap + Math.floor(from / side) * pitch + (from % side));
  });
}

function reference(filter: Filter, width: number, height: number, data: Data): (index: number) => Expected | null {
  const { mask, border, channels, layout } = filter;
  const { side, rows = side, ofWindow, finish } = mask;
  const [pixel, tapsFrom] = [data.reader(filter.image), tapTable(filter, data)];
  const [reachUp, reachLeft] =
    border === 'valid' || mask.anchor === 'corner'
      ? [0, 0]
      : mask.anchor
        ? [rows - 1, side - 1]
        : [rows >> 1, side >> 1];
  const outputWidth = width - marginOf(filter);
  const isExtended = isExtension(border);
  const extend = isExtended ? extensions[border] : extensions.zero;
  const inside = (at: number, size: number): number => (at >= 0 && at < size ? at : extend(at, size));
  const outputArea = outputWidth * (height - marginOf(filter));
  const [step, planeStep] = layout === 'interleaved' ? [channels, 1] : [1, width * height];
  return (index) => {
    const position = Math.floor(index / step) % outputArea;
    const plane = layout === 'interleaved' ? index % channels : Math.floor(index / outputArea);
    const top = Math.floor(position / outputWidth) - reachUp;
    const left = (position % outputWidth) - reachLeft;
    const sum = new Sum();
    if (!isExtended && (top < 0 || left < 0 || top + rows > height || left + side > width)) {
      if (border === 'frame-untouched') return null;
      return border === 'frame-copied' ? sum.add(pixel(index)) : sum;
    }
    const window: number[] = [];
    let allWeights = 0;
    let weightsInside = 0;
    const lastChannel = layout === 'bank' ? channels - 1 : plane;
    for (let channel = layout === 'bank' ? 0 : plane; channel <= lastChannel; channel++) {
      const taps = tapsFrom(layout === 'bank' ? (plane * channels + channel) * side ** 2 : 0);
      for (let i = 0; i < rows; i++) {
        const y = inside(top + i, height);
        for (let j = 0; j < side; j++) {
          const x = inside(left + j, width);
          const tap = taps[i * side + j] ?? 0;
          const isInside = y >= 0 && x >= 0;
          const value = isInside ? pixel((y * width + x) * step + channel * planeStep) : 0;
          if (ofWindow) window.push(value);
          allWeights += tap;
          if (!isInside) continue;
          weightsInside += tap;
          sum.add(value * tap);
        }
      }
    }
    const divisor =
      typeof mask.divisor === 'number' ? mask.divisor : mask.divisor === 'weights' ? allWeights : weightsInside;
    if (divisor === 1 && !ofWindow && !finish) return sum;
    const value = ofWindow ? ofWindow(window) : sum.value / divisor;
    return { value: finish ? finish(value) : value, norm: sum.norm / Math.abs(divisor), terms: 2 * sum.terms };
  };
}

export function filterProblem(filter: Filter, sizes: Sizes): Problem {
  const { mask } = filter;
  const { side, rows = side } = mask;
  const [width, height] = [sizeOf(sizes, 'width'), sizeOf(sizes, 'height')];
  const area = (across: number, down = across): number => Math.max(width - across, 0) * Math.max(height - down, 0);
  const planes = filter.layout === 'bank' ? filter.filters : filter.channels;
  const count = area(marginOf(filter)) * planes;
  return {
    lengths: [
      [filter.image, area(0) * filter.channels],
      [filter.output, count],
    ],
    work: count * side * rows * (filter.layout === 'bank' ? filter.channels : 1),
    divides: mask.divisor !== 1 || mask.rounds === true,
    misreadings: () => (mask.operand ? [transposed(mask.operand, mask.pitch, mask.pitch)] : []),
    result: {
      kind: 'elements',
      count,
      ...(filter.layout === 'interleaved' && {
        layout: { columns: width - marginOf(filter), channels: filter.channels, margin: side >> 1 },
      }),
      required: filter.border === 'frame-untouched' ? area(side - 1, rows - 1) * planes : count,
      expected: (data) => reference(filter, width, height, data),
    },
  };
}
