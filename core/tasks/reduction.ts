import { Sum } from './reference/sum.ts';
import { type Operand, type Reading, type Shape, sizeOf, type Task } from './reference/task.ts';
import { awkwardLengths, lengthQuantities, lengthsOf, totalReadings } from './vectors.ts';

/** The course calls this task "suma acumulada", so a prefix scan counts, inclusive or exclusive. */
function scanReadings(shape: Shape, input: Operand, output: Operand, segment = Number.POSITIVE_INFINITY): Reading[] {
  return lengthsOf(shape, [input, output]).flatMap((own) =>
    [1, 0].map((inclusive) => ({
      task: reduction,
      data: [input],
      output,
      sizes: { n: own },
      quantities: lengthQuantities(input),
      explainsReals: shape.reals.length === 0,
      at: (sizes) => {
        const n = sizeOf(sizes, 'n');
        return {
          lengths: [input, output].map((operand) => [operand, n]),
          work: n,
          result: {
            kind: 'elements',
            count: n,
            required: n,
            cumulative: true,
            expected: (data) => {
              const read = data.reader(input);
              let [start, sum] = [0, new Sum()];
              return (index) => {
                if (index - start >= segment) [start, sum] = [index - (index % segment), new Sum()];
                while (start + sum.terms < index + inclusive) sum.add(read(start + sum.terms));
                return sum;
              };
            },
          },
        };
      },
    })),
  );
}

export const reduction: Task = {
  id: 'reduction',
  names: /reduc|scan|prefi[xj]|acumula|suma?_?(total|paralela)/i,
  operationsPerTerm: 1,
  awkwardSizes: awkwardLengths,
  readings: (shape) => {
    const longest = Math.max(...shape.inputs.map((input) => input.count));
    const [input, ...others] = shape.inputs.filter((operand) => operand.count * 2 > longest);
    if (!input || others.length > 0) return [];
    return shape.outputs.flatMap((output) => {
      // Copying the input would also keep its total, so the host must be left with fewer numbers to add.
      const reduces = output === input || (output.readBack.to - output.readBack.from) * 2 <= input.count;
      const totals = totalReadings(reduction, shape, [input], output).filter((reading) => {
        const { result } = reading.at(reading.sizes);
        return reduces || (result.kind === 'total' && result.slots.to - result.slots.from === 1);
      });
      const partials = reduces
        ? []
        : [{ ...output, readBack: { from: 0, to: Math.min(shape.blocks, input.count >> 1) } }];
      return [
        ...partials.flatMap((perBlock) => totalReadings(reduction, shape, [input], perBlock)),
        ...totals,
        ...(output.count * 8 > input.count ? scanReadings(shape, input, output) : []),
      ];
    });
  },
  // Each block scans its own part, and the host carries the totals over.
  rarerReadings(shape) {
    const [input, ...others] = shape.inputs;
    if (!input || others.length > 0) return [];
    return shape.outputs
      .filter((output) => output.count * 8 > input.count)
      .flatMap((output) => [1, 2].flatMap((each) => scanReadings(shape, input, output, each * shape.threadsPerBlock)))
      .map((reading) => ({ ...reading, leftToHost: true, presumed: 'convention' }));
  },
};
