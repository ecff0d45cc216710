import { bytesOf } from './element.ts';
import { type Operand, type Problem, type Quantity, type Reading, type Shape, type Sizes, sizeOf } from './task.ts';

/** Each two-dimensional operand of a problem, with the length of its rows. */
export type Rows = (sizes: Sizes) => [Operand, number][];

function spread(problem: Problem, rows: ReturnType<Rows>, pitches: Map<Operand, number>, output: Operand): Problem {
  const { result, lengths } = problem;
  const shapeOf = (operand: Operand): { columns: number; pitch: number } => {
    const columns = rows.find(([one]) => one === operand)?.[1] ?? 1;
    return { columns, pitch: pitches.get(operand) ?? columns };
  };
  if (result.kind !== 'elements') return problem;
  const { columns, pitch } = shapeOf(output);
  return {
    divides: problem.divides ?? false,
    // The pitch stays as the host chose it, so no row can grow past it.
    work: rows.some(([operand, length]) => length > shapeOf(operand).pitch) ? Number.POSITIVE_INFINITY : problem.work,
    lengths: lengths.map(([operand, length]) => [
      operand,
      (length / shapeOf(operand).columns) * shapeOf(operand).pitch,
    ]),
    result: {
      kind: 'elements',
      count: (result.count / columns) * pitch,
      required: result.required,
      isPadding: (index) => index % pitch >= columns,
      expected: (data) => {
        const reader = (operand: Operand) => {
          const [read, own] = [data.reader(operand), shapeOf(operand)];
          return (index: number) => read(Math.floor(index / own.columns) * own.pitch + (index % own.columns));
        };
        const dense = result.expected({ ...data, reader });
        return (index) => dense(Math.floor(index / pitch) * columns + (index % pitch));
      },
    },
  };
}

/** Otherwise a grid that misses the last columns would pass for a narrower array, with its real width as the pitch. */
export function statesEachSize({ integers }: Shape, sizes: Sizes): boolean {
  const all = Object.values(sizes);
  const times = (values: number[], size: number): number => values.filter((value) => value === size).length;
  const isOneSide = (size: number): boolean => times(all, size) === all.length && times(integers, size) === 1;
  return all.every((size) => times(integers, size) >= times(all, size) || isOneSide(size));
}

/** A pitch with no padding, which follows the width. A shorter one than 64 bytes is likelier to be a tile's side. */
export const rowBytes = (own: Sizes, name: string, bytesEach: number): Quantity[] =>
  sizeOf(own, name) * bytesEach < 64 ? [] : [{ dimension: null, of: (sizes) => sizeOf(sizes, name) * bytesEach }];

/** The reading with rows as far apart as an argument says, in elements or in bytes; none if no operand's are. */
export function withPitches(reading: Reading, shape: Shape, rows: Rows): Reading[] {
  const { sizes } = reading;
  if (!statesEachSize(shape, sizes)) return [];
  const { lengths } = reading.at(sizes);
  const pitched = rows(sizes).flatMap(([operand, columns]) => {
    const pitch = (operand.count * columns) / (lengths.find(([one]) => one === operand)?.[1] ?? 0);
    const stated = [pitch * bytesOf(operand.type), pitch].find((value) => shape.integers.includes(value));
    if (stated === undefined || !Number.isInteger(pitch)) return [];
    const isPadded = pitch > columns;
    return isPadded || !Object.values(sizes).includes(stated) ? [{ operand, columns, pitch, stated, isPadded }] : [];
  });
  if (!pitched.some(({ isPadded }) => isPadded)) return [];
  const pitches = new Map(pitched.map(({ operand, pitch }) => [operand, pitch]));
  // A pitch stays as it is at other sizes, so one that cannot be told from a size rules those out.
  const alike = reading.quantities.filter((quantity) => pitched.some(({ stated }) => stated === quantity.of(sizes)));
  const quantities = alike.some(({ dimension }) => dimension !== null)
    ? []
    : reading.quantities.filter((quantity) => !alike.includes(quantity));
  return [
    {
      ...reading,
      quantities,
      rowsOf: (operand) => pitched.find((one) => one.operand === operand && one.isPadded),
      at: (other) => spread(reading.at(other), rows(other), pitches, reading.output),
    },
  ];
}
