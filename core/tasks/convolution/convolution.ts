import { bytesOf } from '../reference/element.ts';
import { namedLike } from '../reference/other-work.ts';
import { rowBytes, statesEachSize, withPitches } from '../reference/pitch.ts';
import {
  dimension,
  type Operand,
  orderedPairs,
  type Quantity,
  type Reading,
  type Seen,
  type Shape,
  type Sizes,
  sizeOf,
  type Task,
} from '../reference/task.ts';
import { borders, type Filter, filterProblem, marginOf } from './filter.ts';
import { learnMask } from './learn-mask.ts';
import { type Mask, masksIn, rarerMasks, usualMasks } from './masks.ts';

type ImageSizes = { width: number; height: number };
type Channels = Pick<Filter, 'channels' | 'layout' | 'filters'>;

/** The sizes that fill the buffer and that the arguments name, or else the few that are closest to a square. */
function sizesThatFill(shape: Shape, pixels: number, side: number): ImageSizes[] {
  const fits = (width: number): boolean => pixels % width === 0 && width >= side && pixels / width >= side;
  // An argument may be the size of the image, or that of an output with no border.
  let lengths = shape.integers.flatMap((value) => [value, value + side - 1]).filter(fits);
  if (lengths.length === 0) {
    const divisors = Array.from({ length: Math.floor(Math.sqrt(pixels)) }, (_, i) => i + 1).filter(fits);
    lengths = divisors.reverse().slice(0, 8);
  }
  const widths = new Set(lengths.flatMap((length) => [length, pixels / length]));
  return [...widths].map((width) => ({ width, height: pixels / width }));
}

/** The sizes that an image in a buffer of so many pixels may have, the likeliest first. */
function imageChoices(shape: Shape, pixels: number, side: number): ImageSizes[] {
  const filling = sizesThatFill(shape, pixels, side);
  const named = [...new Set(shape.integers)].filter((value) => value > 2 * side).slice(0, 4);
  const oblongs = orderedPairs(named).map(([width, height]) => ({ width, height }));
  const squares = named.map((width) => ({ width, height: width }));
  const smaller = [...oblongs, ...squares].filter(({ width, height }) => width * height < pixels);
  const isFilled = filling.some(({ width, height }) => named.includes(width) && named.includes(height));
  if (!isFilled) return [...smaller, ...filling];
  // The size that fills the buffer may be a pitch in elements, with the real width in another argument.
  const pitched = smaller.filter(({ height }) => named.includes(pixels / height));
  return [...filling, ...pitched.filter((sizes) => statesEachSize(shape, sizes))];
}

function quantitiesOf(filter: Filter, own: Sizes): Quantity[] {
  const margin = marginOf(filter);
  const outputs = ['width', 'height'].map((name) => ({
    dimension: name,
    of: (sizes: Sizes) => sizeOf(sizes, name) - margin,
  }));
  return [
    dimension('width'),
    dimension('height'),
    ...(margin > 0 ? outputs : []),
    { dimension: null, of: (sizes) => sizeOf(sizes, 'width') * sizeOf(sizes, 'height') },
    ...rowBytes(own, 'width', bytesOf(filter.image.type) * (filter.layout === 'interleaved' ? filter.channels : 1)),
  ];
}

function channelChoices(shape: Shape, image: Operand, mask: Mask): Channels[] {
  const several = [3, ...(shape.integers.includes(4) ? [4] : [])].filter((channels) => image.count % channels === 0);
  const isPlain = mask.divisor === 1 && mask.pitch === mask.side;
  const masksInBuffer = mask.operand && isPlain ? mask.operand.count / mask.side ** 2 : 0;
  const banks = [1, ...several].map((channels) => ({
    channels,
    layout: 'bank' as const,
    filters: masksInBuffer / channels,
  }));
  return [
    ...[1, ...several].map((channels) => ({ channels, layout: 'interleaved' as const, filters: 1 })),
    ...several.map((channels) => ({ channels, layout: 'planar' as const, filters: 1 })),
    ...banks.filter(({ filters }) => masksInBuffer > 1 && Number.isInteger(filters)),
  ];
}

/** Every way to treat the border with this mask, both as it is and flipped where that could matter. */
function conventionsFor(mask: Mask): Pick<Filter, 'border' | 'flipped'>[] {
  const suitsMask = (border: Filter['border']): boolean => {
    if (mask.divisor === 'inside' && border !== 'zero') return false;
    return border !== 'valid' || !(mask.rows || mask.anchor);
  };
  const mayBeFlipped = mask.operand || (mask.divisor === 1 && !mask.rounds);
  const flips = mayBeFlipped ? [false, true] : [false];
  return borders.filter(suitsMask).flatMap((border) => flips.map((flipped) => ({ border, flipped })));
}

function presumedOf({ learnt, anchor }: Mask): Reading['presumed'] {
  if (learnt) return 'weights';
  return anchor === 'corner' ? 'convention' : undefined;
}

function readingOf(filter: Filter, own: Sizes, shape: Shape): Reading {
  const { image, output, mask } = filter;
  return {
    task: convolution,
    data: [image],
    output,
    sizes: own,
    quantities: quantitiesOf(filter, own),
    explainsReals: shape.reals.length === 0 || mask.learnt === true,
    presumed: presumedOf(mask),
    speculative: !mask.operand || mask.divisor !== 1 || mask.finish !== undefined,
    at: (sizes) => filterProblem(filter, sizes),
  };
}

const fitsBuffers = (filter: Filter, sizes: Sizes): boolean =>
  filterProblem(filter, sizes).lengths.every(([operand, length]) => length <= operand.count);

function readingsWith(shape: Shape, image: Operand, output: Operand, mask: Mask): Reading[] {
  const conventions = conventionsFor(mask);
  const readings: Reading[] = [];
  for (const { channels, layout, filters } of channelChoices(shape, image, mask)) {
    for (const own of imageChoices(shape, image.count / channels, mask.side)) {
      for (const { border, flipped } of conventions) {
        const filter: Filter = { image, output, mask, border, flipped, channels, layout, filters };
        if (fitsBuffers(filter, own)) readings.push(readingOf(filter, own, shape));
      }
    }
  }
  return readings;
}

/** An operand as the image, with the masks that may go with it. */
interface Choice {
  image: Operand;
  masks: Mask[];
}

const statedAreas = ({ integers }: Shape): number[] => integers.flatMap((a) => integers.map((b) => a * b));

function usualChoices(shape: Shape): Choice[] {
  const [only, ...others] = shape.inputs;
  if (only && others.length === 0) return [{ image: only, masks: usualMasks(shape) }];
  const areas = statedAreas(shape);
  const hasRoomToSpare = ({ count }: Operand): boolean => areas.length > 0 && !areas.includes(count);
  // In a buffer that the program uses for several tasks, a mask is as large as the image.
  const isMask = (mask: Operand, image: Operand): boolean =>
    (mask.count < image.count && mask.count <= 64 * 64) ||
    (shape.isPlanar && shape.inputs.length === 2 && hasRoomToSpare(image) && hasRoomToSpare(mask));
  return orderedPairs(shape.inputs)
    .filter(([image, mask]) => isMask(mask, image))
    .map(([image, operand]) => ({ image, masks: masksIn(shape, operand) }));
}

/** For a kernel with no mask in a buffer, fits a mask to what it wrote. */
function learntChoices(shape: Shape, { data, outputs }: Seen): Choice[] {
  const [image, ...others] = shape.inputs;
  if (!image || others.length > 0) return [];
  for (const { buffer, type } of shape.outputs) {
    const output = outputs.get(buffer);
    for (const channels of [1, 3, 4].filter((count) => image.count % count === 0)) {
      for (const { width, height } of imageChoices(shape, image.count / channels, 3).slice(0, 6)) {
        const mask = output && learnMask({ width, height, channels, pixel: data.reader(image), output, type });
        if (mask) return [{ image, masks: [mask] }];
      }
    }
  }
  return [];
}

/** With no mask in a buffer, only a second buffer of about the image's size suggests a filter. */
function mayBeOutput(output: Operand, image: Operand, mask: Mask): boolean {
  if (mask.operand) return output !== mask.operand;
  return output !== image && 2 * output.count > image.count;
}

function readingsOf(shape: Shape, choices: Choice[]): Reading[] {
  return choices.flatMap(({ image, masks }) =>
    masks.flatMap((mask) => {
      const outputs = shape.outputs.filter((output) => mayBeOutput(output, image, mask));
      return outputs.flatMap((output) => readingsWith(shape, image, output, mask));
    }),
  );
}

function withPaddedRows(reading: Reading, shape: Shape): Reading[] {
  const { result } = reading.at(reading.sizes);
  const layout = result.kind === 'elements' ? result.layout : undefined;
  const channels = layout?.channels ?? 0;
  const margin = sizeOf(reading.sizes, 'width') - (layout?.columns ?? 0);
  return withPitches(reading, shape, ({ width = 0 }) => [
    ...reading.data.map((image) => ({ operand: image, columns: width * channels })),
    { operand: reading.output, columns: (width - margin) * channels },
  ]);
}

export const convolution: Task = {
  id: 'convolution',
  isNamedBy: namedLike(/conv(?!er)|filt(er|r)|blur|sobel|stencil|suaviz|smooth|desenfo|gauss/i),
  operationsPerTerm: 2,
  awkwardSizes: [
    { width: 83, height: 45 },
    { width: 13, height: 19 },
  ],
  readings: (shape) => readingsOf(shape, usualChoices(shape)),
  rarerReadings(shape, seen) {
    const areas = statedAreas(shape);
    if (!shape.isPlanar && !shape.inputs.some(({ count }) => areas.includes(count))) return [];
    const usual = usualChoices(shape);
    const dense = readingsOf(shape, usual);
    const rarer = usual.map(({ image, masks }) => ({ image, masks: rarerMasks(shape, masks) }));
    return [
      ...readingsOf(shape, [...rarer, ...learntChoices(shape, seen)]),
      ...dense.flatMap((reading) => withPaddedRows(reading, shape)),
    ];
  },
};
