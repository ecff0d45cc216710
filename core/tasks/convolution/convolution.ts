import { bytesOf } from '../reference/element.ts';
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

/** Sizes that the arguments name and that fill the buffer, or else the squarest few that do; then named ones that fit in it. */
function imageChoices(shape: Shape, pixels: number, side: number): Sizes[] {
  const fits = (width: number): boolean => pixels % width === 0 && width >= side && pixels / width >= side;
  const stated = shape.integers.flatMap((value) => [value, value + side - 1]).filter(fits);
  const divisors = Array.from({ length: Math.floor(Math.sqrt(pixels)) }, (_, i) => i + 1).filter(fits);
  const widths = (stated.length > 0 ? stated : divisors.reverse().slice(0, 8)).flatMap((size) => [size, pixels / size]);
  const filling = [...new Set(widths)].map((width) => ({ width, height: pixels / width }));
  const named = [...new Set(shape.integers)].filter((value) => value > 2 * side).slice(0, 4);
  const pairs = [...orderedPairs(named), ...named.map((value) => [value, value])];
  const smaller = pairs
    .map(([width = 0, height = 0]) => ({ width, height }))
    .filter(({ width, height }) => width * height < pixels);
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

function channelChoices(shape: Shape, image: Operand, mask: Mask): Pick<Filter, 'channels' | 'layout' | 'filters'>[] {
  const several = [3, ...(shape.integers.includes(4) ? [4] : [])].filter((channels) => image.count % channels === 0);
  const taps = mask.operand && mask.divisor === 1 && mask.pitch === mask.side ? mask.operand.count / mask.side ** 2 : 0;
  const banks = [1, ...several].map((channels) => ({ channels, layout: 'bank' as const, filters: taps / channels }));
  return [
    ...[1, ...several].map((channels) => ({ channels, layout: 'interleaved' as const, filters: 1 })),
    ...several.map((channels) => ({ channels, layout: 'planar' as const, filters: 1 })),
    ...banks.filter(({ filters }) => taps > 1 && Number.isInteger(filters)),
  ];
}

function readingsWith(shape: Shape, image: Operand, output: Operand, mask: Mask): Reading[] {
  return channelChoices(shape, image, mask).flatMap((planes) =>
    imageChoices(shape, image.count / planes.channels, mask.side).flatMap((own) =>
      borders
        .filter(
          (border) =>
            (mask.divisor !== 'inside' || border === 'zero') && (!(mask.rows || mask.anchor) || border !== 'valid'),
        )
        .flatMap((border) =>
          (mask.operand || (mask.divisor === 1 && !mask.rounds) ? [false, true] : [false]).map((flipped) => ({
            image,
            output,
            mask,
            border,
            flipped,
            ...planes,
          })),
        )
        .filter((filter) => filterProblem(filter, own).lengths.every(([operand, length]) => length <= operand.count))
        .map((filter) => ({
          task: convolution,
          data: [image],
          output,
          sizes: own,
          quantities: quantitiesOf(filter, own),
          explainsReals: shape.reals.length === 0 || mask.learnt === true,
          presumed: mask.learnt ? 'weights' : mask.anchor === 'corner' ? 'convention' : undefined,
          speculative: !mask.operand || mask.divisor !== 1 || mask.finish !== undefined,
          at: (sizes) => filterProblem(filter, sizes),
        })),
    ),
  );
}

/** An operand as the image, with the masks that may go with it. */
interface Choice {
  image: Operand;
  masks: Mask[];
}

function usualChoices(shape: Shape): Choice[] {
  const [only, ...others] = shape.inputs;
  if (only && others.length === 0) return [{ image: only, masks: usualMasks(shape) }];
  const products = shape.integers.flatMap((a) => shape.integers.map((b) => a * b));
  const hasRoomToSpare = ({ count }: Operand): boolean => products.length > 0 && !products.includes(count);
  // In a buffer that the program uses for several tasks, a mask is as large as the image.
  const isMask = (mask: Operand, image: Operand): boolean =>
    (mask.count < image.count && mask.count <= 64 * 64) ||
    (shape.isPlanar && shape.inputs.length === 2 && hasRoomToSpare(image) && hasRoomToSpare(mask));
  return orderedPairs(shape.inputs)
    .filter(([image, mask]) => isMask(mask, image))
    .map(([image, operand]) => ({ image, masks: masksIn(shape, operand) }));
}

function learntChoices(shape: Shape, { data, outputs }: Seen): Choice[] {
  const [image, ...others] = shape.inputs;
  if (!image || others.length > 0) return [];
  for (const { buffer, type } of shape.outputs) {
    const output = outputs.get(buffer);
    for (const channels of [1, 3, 4].filter((count) => image.count % count === 0)) {
      for (const { width = 0, height = 0 } of imageChoices(shape, image.count / channels, 3).slice(0, 6)) {
        const mask = output && learnMask({ width, height, channels, pixel: data.reader(image), output, type });
        if (mask) return [{ image, masks: [mask] }];
      }
    }
  }
  return [];
}

const readingsOf = (shape: Shape, choices: Choice[]): Reading[] =>
  choices.flatMap(({ image, masks }) =>
    masks.flatMap((mask) =>
      shape.outputs
        .filter(
          (output) => output !== mask.operand && (mask.operand || (output !== image && 2 * output.count > image.count)),
        )
        .flatMap((output) => readingsWith(shape, image, output, mask)),
    ),
  );

export const convolution: Task = {
  id: 'convolution',
  names: /conv(?!er)|filt(er|r)|blur|sobel|stencil|suaviz|smooth|desenfo|gauss/i,
  operationsPerTerm: 2,
  awkwardSizes: [
    { width: 83, height: 45 },
    { width: 13, height: 19 },
  ],
  readings: (shape) => readingsOf(shape, usualChoices(shape)),
  rarerReadings(shape, seen) {
    const areas = shape.integers.flatMap((a) => shape.integers.map((b) => a * b));
    if (!shape.isPlanar && !shape.inputs.some(({ count }) => areas.includes(count))) return [];
    const usual = usualChoices(shape);
    const dense = readingsOf(shape, usual);
    const rarer = usual.flatMap(({ image, masks }) => ({ image, masks: rarerMasks(shape, masks) }));
    return [
      ...readingsOf(shape, [...rarer, ...learntChoices(shape, seen)]),
      ...dense.flatMap((reading) => {
        const { result } = reading.at(reading.sizes);
        const { channels = 0, columns = 0 } = (result.kind === 'elements' && result.layout) || {};
        const margin = sizeOf(reading.sizes, 'width') - columns;
        return withPitches(reading, shape, ({ width = 0 }) => [
          ...reading.data.map((image): [Operand, number] => [image, width * channels]),
          [reading.output, (width - margin) * channels],
        ]);
      }),
    ];
  },
};
