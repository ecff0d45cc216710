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

/** Conventions that filter only where the whole mask fits, named for what they put in the frame that is left. */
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
  /** How the channels are laid out. In a `bank`, as in a neural network, each of `filters` masks sums over all the planes. */
  layout: 'interleaved' | 'planar' | 'bank';
  filters: number;
}

const isExtension = (border: Border): border is keyof typeof extensions => border in extensions;

/** How much narrower the output is than the image. */
export function marginOf({ border, mask }: Filter): number {
  if (border === 'valid') return mask.side - 1;
  return mask.anchor === 'full' ? 1 - mask.side : 0;
}

/** How far a mask of this length reaches above, or to the left of, the pixel that it is applied to. */
function reachOf({ border, mask }: Filter, length: number): number {
  if (border === 'valid' || mask.anchor === 'corner') return 0;
  return mask.anchor === 'full' ? length - 1 : Math.floor(length / 2);
}

function divisorOf({ divisor }: Mask, allWeights: number, weightsInside: number): number {
  if (typeof divisor === 'number') return divisor;
  return divisor === 'weights' ? allWeights : weightsInside;
}

function weightsOf(mask: Mask, data: Data): (tap: number) => number {
  if (!mask.operand) return (tap) => mask.weights[tap] ?? 0;
  const read = data.reader(mask.operand);
  return mask.separable ? (tap) => read(Math.floor(tap / mask.side)) * read(tap % mask.side) : read;
}

/** Gives the weights of the mask that starts at a given tap, row by row in the order in which they meet the image. */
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
  const pixel = data.reader(filter.image);
  const tapsFrom = tapTable(filter, data);
  const reachUp = reachOf(filter, rows);
  const reachLeft = reachOf(filter, side);
  const outputWidth = width - marginOf(filter);
  const isExtended = isExtension(border);
  const extend = isExtended ? extensions[border] : extensions.zero;
  const inside = (at: number, size: number): number => (at >= 0 && at < size ? at : extend(at, size));
  const outputArea = outputWidth * (height - marginOf(filter));
  const step = layout === 'interleaved' ? channels : 1;
  const planeStep = layout === 'interleaved' ? 1 : width * height;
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
    const firstChannel = layout === 'bank' ? 0 : plane;
    const lastChannel = layout === 'bank' ? channels - 1 : plane;
    for (let channel = firstChannel; channel <= lastChannel; channel++) {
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
    const divisor = divisorOf(mask, allWeights, weightsInside);
    if (divisor === 1 && !ofWindow && !finish) return sum;
    const value = ofWindow ? ofWindow(window) : sum.value / divisor;
    return { value: finish ? finish(value) : value, norm: sum.norm / Math.abs(divisor), terms: 2 * sum.terms };
  };
}

export function filterProblem(filter: Filter, sizes: Sizes): Problem {
  const { mask } = filter;
  const { side, rows = side } = mask;
  const width = sizeOf(sizes, 'width');
  const height = sizeOf(sizes, 'height');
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
        layout: { columns: width - marginOf(filter), channels: filter.channels, margin: Math.floor(side / 2) },
      }),
      required: filter.border === 'frame-untouched' ? area(side - 1, rows - 1) * planes : count,
      expected: (data) => reference(filter, width, height, data),
    },
  };
}
