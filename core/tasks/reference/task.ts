import type { TaskId } from '../../evidence/evidence.ts';
import type { Reader } from './data.ts';
import type { ElementType } from './element.ts';
import type { Expected } from './sum.ts';

/** A buffer of a launch sequence. */
export interface Operand {
  buffer: number;
  type: ElementType;
  count: number;
  /** The elements that the host goes on to read, `to` excluded; all of them if it reads none. */
  readBack: { from: number; to: number };
}

/** What a launch sequence looks like from outside, with no names. */
export interface Shape {
  /** Buffers that hold the problem. One that is updated in place is an output as well. */
  inputs: Operand[];
  outputs: Operand[];
  integers: number[];
  reals: number[];
  blocks: number;
  threadsPerBlock: number;
  /** The grid or the block has a second dimension. */
  isPlanar: boolean;
}

/** A problem's dimensions, by name. */
export type Sizes = Readonly<Record<string, number>>;

/** The inputs of one trial. */
export interface Data {
  reader(operand: Operand): Reader;
  /** How many of an operand's elements repeat every `dataPeriod`, where that is known. Any after those are zero. */
  periodicLength?(operand: Operand): number;
  /** Computes a value once for each key, since several readings often need the same long sum. */
  once(key: string, compute: () => Expected): Expected;
}

/** A result that is compared element by element, in ascending order. The kernel must not write one expected as null. */
export interface ElementsResult {
  kind: 'elements';
  count: number;
  /** How many of the elements have to be written. */
  required: number;
  /** The element lies between the rows of a pitched array, and may hold anything. */
  isPadding?(index: number): boolean;
  /** An element's reference costs as much as all those before it. */
  cumulative?: boolean;
  /** For an image or a matrix. `margin` is how far from an edge a filter reaches outside. */
  layout?: { columns: number; channels: number; margin: number };
  expected(data: Data): (index: number) => Expected | null;
}

/** One number, which the host gets by adding up every `stride`-th output element in a range. */
export interface TotalResult {
  kind: 'total';
  slots: { from: number; to: number; stride: number };
  expected(data: Data): Expected;
}

/** A usual mistake. `source` gives the element of the operand that is used in place of each one, or -1 for none. */
export interface Misreading {
  cause: 'transposed' | 'last-tile';
  operand: Operand;
  source(index: number): number;
}

export const transposed = (operand: Operand, rows: number, columns: number): Misreading => ({
  cause: 'transposed',
  operand,
  source: (index) => (index % columns) * rows + Math.floor(index / columns),
});

/** Each row of `length` elements loses its last tile, for each of the usual tile sizes. */
export const withoutLastTile = (operand: Operand, length: number, tiles: number[]): Misreading[] =>
  tiles.map((tile) => ({
    cause: 'last-tile',
    operand,
    source: (index) => (index % length < length - (length % tile || tile) ? index : -1),
  }));

export interface Problem {
  /** The exact length of each operand that depends on the sizes. */
  lengths: [Operand, number][];
  /** Roughly how many terms are added in all. */
  work: number;
  result: ElementsResult | TotalResult;
  /** The result is a quotient, so whole-number inputs do not make it exact. */
  divides?: boolean;
  misreadings?(): Misreading[];
}

/** Something that an integer argument may stand for. */
export interface Quantity {
  /** The dimension that this argument sets. Null for one that follows from the others, such as a pixel count. */
  dimension: string | null;
  of(sizes: Sizes): number;
}

/** One way to read a shape as a task: which buffer is what, at which sizes, under which convention. */
export interface Reading {
  task: Task;
  /** The inputs that hold the data, as opposed to a mask. */
  data: Operand[];
  output: Operand;
  sizes: Sizes;
  quantities: Quantity[];
  /** Every floating-point argument has a role in this reading. */
  explainsReals: boolean;
  /** The reading assumes constants that are in no buffer, so a result that is merely close to it shows nothing. */
  speculative?: boolean;
  /** The kernel leaves one number for each element, and all the adding to the host. */
  leftToHost?: boolean;
  /** What only the program's own check can confirm: fitted weights, or a convention that is also a common fault. */
  presumed?: 'weights' | 'convention' | undefined;
  /** For an operand whose rows the kernel takes to be padded: their length, and their distance, in elements. */
  rowsOf?(operand: Operand): { columns: number; pitch: number } | undefined;
  at(sizes: Sizes): Problem;
}

/** An output buffer after a trial. Only some ranges of a large buffer's elements are returned. */
export interface Output {
  ranges: { from: number; to: number }[];
  at(index: number): number;
  /** The element holds what it held before the launch. */
  untouched(index: number): boolean;
  /** The buffer was first filled with a value that no result has, so the three counts below tell what the kernel wrote. */
  poisoned: boolean;
  changed: number;
  firstUnchanged: number;
  lastChanged: number;
  /** Only some blocks of the grid were run. */
  partial: boolean;
}

/** What went into a trial, and what came out, by buffer. */
export interface Seen {
  data: Data;
  outputs: Map<number, Output>;
}

export interface Task {
  id: TaskId;
  /** Words in a kernel's or file's name. Consulted only for code that cannot show its behaviour. */
  names: RegExp;
  /** Sizes that no usual block or tile divides: one of several blocks, one of about a single block or less. */
  awkwardSizes: Sizes[];
  /** The usual orders of size arguments, for a kernel that takes each array's dimensions. It may take only the first few. */
  argumentOrders?: string[][];
  /** Floating-point operations for each term of a problem's `work`. */
  operationsPerTerm: number;
  /** Every reading that fits the buffers, the likeliest first. */
  readings(shape: Shape): Reading[];
  /** More readings, which are tried only for a kernel that fits none of the usual ones. */
  rarerReadings?(shape: Shape, seen: Seen): Reading[];
}

export const sizeOf = (sizes: Sizes, dimension: string): number => sizes[dimension] ?? 0;

export const isTotal = (reading: Reading): boolean => reading.at(reading.sizes).result.kind === 'total';

export const dimension = (name: string): Quantity => ({ dimension: name, of: (sizes) => sizeOf(sizes, name) });

export function orderedPairs<T>(items: T[]): [T, T][] {
  return items.flatMap((first, i) => items.filter((_, j) => i !== j).map((second): [T, T] => [first, second]));
}

export const unorderedPairs = (operands: Operand[]): [Operand, Operand][] =>
  orderedPairs(operands).filter(([first, second]) => first.buffer < second.buffer);
