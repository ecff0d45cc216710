import { dataPeriod } from './data.ts';
import { bytesOf } from './element.ts';
import { Sum } from './sum.ts';
import {
  type Data,
  dimension,
  type Operand,
  type Quantity,
  type Reading,
  type Shape,
  type Sizes,
  sizeOf,
  type Task,
  type TotalResult,
  withoutLastTile,
} from './task.ts';

/** Lengths that no usual block size divides. */
export const awkwardLengths: Sizes[] = [{ n: 3001 }, { n: 19 }];

/** Lengths that vectors in these buffers may have: all of the shortest buffer, or what an argument says. */
export function lengthsOf(shape: Shape, operands: Operand[]): number[] {
  const room = Math.min(...operands.map((operand) => operand.count));
  const stated = shape.integers.filter((n) => n > 1 && n < room).sort((a, b) => b - a);
  if (room < 2) return [];
  return [...new Set(shape.integers.includes(room) ? [room, ...stated] : [...stated, room])];
}

export const lengthQuantities = (vector: Operand): Quantity[] => [
  dimension('n'),
  { dimension: 'n', of: (sizes) => sizeOf(sizes, 'n') * bytesOf(vector.type) },
];

/** Where a sum can end up: spread over what the host reads, in its first element, or at each block's first input. */
export function slotChoices(shape: Shape, output: Operand, n: number): TotalResult['slots'][] {
  const { from, to } = output.readBack;
  const first = { from, to: from + 1, stride: 1 };
  if (to - from === 1) return [first];
  // The first element of a matrix product is a dot product too, but there the output outnumbers its terms.
  if (output.count > Math.max(n, 2 * shape.blocks) && shape.inputs.some(({ count }) => count > 2 * n)) return [];
  if (!shape.inputs.includes(output)) return [{ from, to, stride: 1 }, first];
  const strides = [1, 2, 4, 8].map((perThread) => perThread * shape.threadsPerBlock);
  return [
    first,
    { from, to: Math.min(to, shape.blocks), stride: 1 },
    ...strides.map((stride) => ({ from, to: Math.min(to, n), stride })),
  ];
}

/** Readings in which the result is the sum, over all elements, of the product of `vectors`. */
export function totalReadings(task: Task, shape: Shape, vectors: [Operand, ...Operand[]], output: Operand): Reading[] {
  const total = (data: Data, n: number): Sum => {
    const first = data.reader(vectors[0]);
    const second = vectors[1] && data.reader(vectors[1]);
    const sum = new Sum();
    function addTerms(from: number, to: number): void {
      for (let i = from; i < to; i++) sum.add(second ? first(i) * second(i) : first(i));
    }
    const periodic = Math.min(n, ...vectors.map((vector) => data.periodicLength?.(vector) ?? 0));
    const periods = Math.floor(periodic / dataPeriod);
    if (periods > 0) addTerms(0, dataPeriod);
    sum.repeat(periods);
    addTerms(periods * dataPeriod, n);
    return sum;
  };
  // A one-byte output cannot show a sum, because any long sum saturates it, and so does a bright pixel.
  if (bytesOf(output.type) === 1) return [];
  return lengthsOf(shape, vectors).flatMap((own) =>
    slotChoices(shape, output, own).map((slots) => ({
      task,
      data: vectors,
      output,
      sizes: { n: own },
      quantities: lengthQuantities(vectors[0]),
      explainsReals: shape.reals.length === 0,
      leftToHost: slots.stride === 1 && slots.to - slots.from >= own && own > shape.blocks,
      at: (sizes) => {
        const n = sizeOf(sizes, 'n');
        const key = `${vectors.map((vector) => vector.buffer)}:${n}`;
        return {
          lengths: vectors.map((vector) => [vector, n]),
          work: n,
          misreadings: () => withoutLastTile(vectors[0], n, [shape.threadsPerBlock]),
          result: { kind: 'total', slots, expected: (data) => data.once(key, () => total(data, n)) },
        };
      },
    })),
  );
}
