import { namedLike } from './reference/other-work.ts';
import { Sum } from './reference/sum.ts';
import { type Operand, type Problem, sizeOf, type Task, unorderedPairs } from './reference/task.ts';
import { awkwardLengths, lengthQuantities, lengthsOf } from './reference/vectors.ts';

function problem(a: Operand, b: Operand, output: Operand, n: number): Problem {
  return {
    lengths: [a, b, output].map((operand) => [operand, n]),
    work: n,
    result: {
      kind: 'elements',
      count: n,
      required: n,
      expected: (data) => {
        const first = data.reader(a);
        const second = data.reader(b);
        return (index) => new Sum().add(first(index)).add(second(index));
      },
    },
  };
}

export const vectorAdd: Task = {
  id: 'vector-add',
  isNamedBy: namedLike(/vec\w*(add|sum)|(add|suma)\w*(vec|arr)|^_*(add|sumar?)(_?kernel|_?gpu)?$/i),
  operationsPerTerm: 1,
  awkwardSizes: awkwardLengths,
  readings: (shape) =>
    unorderedPairs(shape.inputs).flatMap(([a, b]) =>
      shape.outputs
        // An output much shorter than the inputs holds partial sums.
        .filter((output) => output.count * 8 > Math.max(a.count, b.count))
        .flatMap((output) =>
          lengthsOf(shape, [a, b, output]).map((n) => ({
            task: vectorAdd,
            data: [a, b],
            output,
            sizes: { n },
            quantities: lengthQuantities(a),
            explainsReals: shape.reals.length === 0,
            at: (sizes) => problem(a, b, output, sizeOf(sizes, 'n')),
          })),
        ),
    ),
};
