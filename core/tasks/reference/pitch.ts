import { bytesOf } from './element.ts';
import { type Operand, type Problem, type Quantity, type Reading, type Shape, type Sizes, sizeOf } from './task.ts';

/** A two-dimensional operand, with the number of elements in each of its rows. */
export interface RowLength {
  operand: Operand;
  columns: number;
}

/** The problem with the rows of its operands as far apart as `pitches` says, in elements. */
function withPadding(problem: Problem, rows: RowLength[], pitches: Map<Operand, number>, output: Operand): Problem {
  const { result, lengths } = problem;
  if (result.kind !== 'elements') return problem;
  const layoutOf = (operand: Operand): { columns: number; pitch: number } => {
    const columns = rows.find((row) => row.operand === operand)?.columns ?? 1;
    return { columns, pitch: pitches.get(operand) ?? columns };
  };
  const { columns, pitch } = layoutOf(output);
  // The pitch stays as the host chose it, so a size whose rows are longer is ruled out by its infinite work.
  const outgrowsPitch = rows.some((row) => row.columns > layoutOf(row.operand).pitch);
  return {
    divides: problem.divides ?? false,
    work: outgrowsPitch ? Number.POSITIVE_INFINITY : problem.work,
    lengths: lengths.map(([operand, length]) => {
      const layout = layoutOf(operand);
      return [operand, (length / layout.columns) * layout.pitch];
    }),
    result: {
      kind: 'elements',
      count: (result.count / columns) * pitch,
      required: result.required,
      isPadding: (index) => index % pitch >= columns,
      expected: (data) => {
        const reader = (operand: Operand) => {
          const read = data.reader(operand);
          const layout = layoutOf(operand);
          return (index: number) => read(Math.floor(index / layout.columns) * layout.pitch + (index % layout.columns));
        };
        const dense = result.expected({ ...data, reader });
        return (index) => dense(Math.floor(index / pitch) * columns + (index % pitch));
      },
    },
  };
}

/**
 * The kernel's arguments give every one of these sizes. Without this test, a grid that misses the last columns would
 * pass for a narrower array, with its real width as the pitch.
 */
export function statesEachSize({ integers }: Shape, sizes: Sizes): boolean {
  const all = Object.values(sizes);
  const times = (values: number[], size: number): number => values.filter((value) => value === size).length;
  const isSideOfSquare = (size: number): boolean => times(all, size) === all.length && times(integers, size) === 1;
  return all.every((size) => times(integers, size) >= times(all, size) || isSideOfSquare(size));
}

/** A row's length in bytes, as a kernel with no padding takes it. Under 64, an argument is likelier to be a tile's side. */
export const rowBytes = (own: Sizes, name: string, bytesEach: number): Quantity[] =>
  sizeOf(own, name) * bytesEach < 64 ? [] : [{ dimension: null, of: (sizes) => sizeOf(sizes, name) * bytesEach }];

/** The reading with rows as far apart as an argument says, in elements or in bytes. Empty if no operand is padded. */
export function withPitches(reading: Reading, shape: Shape, rows: (sizes: Sizes) => RowLength[]): Reading[] {
  const { sizes } = reading;
  if (!statesEachSize(shape, sizes)) return [];
  const { lengths } = reading.at(sizes);
  const pitched = rows(sizes).flatMap(({ operand, columns }) => {
    const denseLength = lengths.find(([one]) => one === operand)?.[1] ?? 0;
    const pitch = (operand.count * columns) / denseLength;
    const stated = [pitch * bytesOf(operand.type), pitch].find((value) => shape.integers.includes(value));
    if (stated === undefined || !Number.isInteger(pitch)) return [];
    const isPadded = pitch > columns;
    return isPadded || !Object.values(sizes).includes(stated) ? [{ operand, columns, pitch, stated, isPadded }] : [];
  });
  if (!pitched.some(({ isPadded }) => isPadded)) return [];
  const pitches = new Map(pitched.map(({ operand, pitch }) => [operand, pitch]));
  // A pitch must not change with the size. If its argument could also be a size, no argument is safe to change.
  const alike = reading.quantities.filter((quantity) => pitched.some(({ stated }) => stated === quantity.of(sizes)));
  const quantities = alike.some(({ dimension }) => dimension !== null)
    ? []
    : reading.quantities.filter((quantity) => !alike.includes(quantity));
  return [
    {
      ...reading,
      quantities,
      rowsOf: (operand) => pitched.find((one) => one.operand === operand && one.isPadded),
      at: (other) => withPadding(reading.at(other), rows(other), pitches, reading.output),
    },
  ];
}
