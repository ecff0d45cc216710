import { namedLike } from './reference/other-work.ts';
import { type Task, unorderedPairs } from './reference/task.ts';
import { awkwardLengths, totalReadings } from './reference/vectors.ts';

export const dotProduct: Task = {
  id: 'dot-product',
  isNamedBy: namedLike(/dot|punto|escalar|scalar_?prod|inner_?prod/i),
  operationsPerTerm: 2,
  awkwardSizes: awkwardLengths,
  readings: (shape) =>
    unorderedPairs(shape.inputs)
      .filter(([a, b]) => Math.min(a.count, b.count) * 8 > Math.max(a.count, b.count))
      .flatMap((vectors) => shape.outputs.flatMap((output) => totalReadings(dotProduct, shape, vectors, output))),
};
