import type { Dim3 } from '../../../core/evidence/evidence.ts';
import { isFloat } from '../../../core/tasks/reference/element.ts';
import { type Quantity, type Reading, type Sizes, sizeOf } from '../../../core/tasks/reference/task.ts';
import type { TrialLaunch } from '../../lanes/lane.ts';
import type { Scalar, Sequence } from '../recognise/sequence.ts';
import type { Resizing } from '../recognise/trial.ts';

/** Which integer argument stands for which quantity. */
export interface SizePlan {
  roles: Map<Scalar, Quantity>;
  /** Dimensions that were equal stay equal, which is right whichever of them an argument really means. */
  tied: boolean;
}

const mostPlans = 12;

function assignments(options: [Scalar, Quantity[]][]): Map<Scalar, Quantity>[] {
  const [first, ...rest] = options;
  if (!first) return [new Map()];
  const [scalar, quantities] = first;
  return assignments(rest).flatMap((roles) => quantities.map((quantity) => new Map([[scalar, quantity], ...roles])));
}

/** One role for each argument, in the order of the parameters. Empty if their values do not fit that order. */
function inOrder(options: [Scalar, Quantity[]][], dimensions: string[]): Map<Scalar, Quantity>[] {
  const roles = options
    .toSorted(([a], [b]) => a.at - b.at)
    .flatMap(([scalar, matching], i) => {
      const role = matching.find(({ dimension }) => dimension === dimensions[i]);
      return role ? [[scalar, role] as const] : [];
    });
  return roles.length === options.length ? [new Map(roles)] : [];
}

const loose = (roles: Map<Scalar, Quantity>): SizePlan => ({ roles, tied: false });

/**
 * The ways that the arguments can map to the reading's sizes, with the safest last. One trace cannot tell M from N
 * in a square product, so those are told apart by trying each. Empty when no argument is a size.
 */
export function sizePlans({ scalars, inChunks, steps }: Sequence, { quantities, sizes, task }: Reading): SizePlan[] {
  const options = scalars
    .filter(({ type }) => !isFloat(type))
    .map((scalar): [Scalar, Quantity[]] => {
      const matching = quantities.filter((quantity) => quantity.of(sizes) === scalar.value);
      const direct = matching.filter(({ dimension }) => dimension !== null);
      return [scalar, direct.length > 0 ? direct : matching];
    })
    .filter(([, matching]) => matching.length > 0);
  if (!options.some(([, matching]) => matching.some(({ dimension }) => dimension !== null))) return [];
  // A chunk that is told only its own bounds cannot be held to a smaller whole.
  if (inChunks && options.length < steps.length) return [];
  const firstChoices = (some: typeof options): Map<Scalar, Quantity> =>
    new Map(some.flatMap(([scalar, [quantity]]) => (quantity ? [[scalar, quantity] as const] : [])));
  const tied: SizePlan = { roles: firstChoices(options), tied: true };
  const isAmbiguous = options.some(([, matching]) => matching.length > 1);
  if (isAmbiguous && task.argumentOrders && options.length > Object.keys(sizes).length) {
    return [...task.argumentOrders.flatMap((order) => inOrder(options, order)).map(loose), tied];
  }
  if (options.length > 4) return [tied];

  const spread = (roles: Map<Scalar, Quantity>): boolean =>
    options.every(
      ([scalar, matching]) =>
        matching.length === 1 || [...roles.values()].filter((role) => role === roles.get(scalar)).length === 1,
    );
  const distinct = isAmbiguous && options.length > 1 ? assignments(options).filter(spread) : [];
  // A block size or a count of partial sums can equal the length by coincidence.
  const coincidences =
    Object.keys(sizes).length === 1 && options.length > 1 ? options.map((option) => firstChoices([option])) : [];
  const likeliest = coincidences.length > 0 ? [tied, ...coincidences.map(loose)] : distinct.map(loose);
  return [...likeliest.slice(0, mostPlans), tied];
}

/** The sequence with each dimension that an argument controls set to `choose` of it. */
export function resize(
  sequence: Sequence,
  reading: Reading,
  plan: SizePlan,
  choose: (dimension: string, position: number) => number,
): Resizing {
  const own = reading.sizes;
  const names = Object.keys(own);
  const bound = [...plan.roles.values()].flatMap(({ dimension }) => dimension ?? []);
  const sizes: Sizes = Object.fromEntries(
    names.map((name) => {
      const leader = bound.find((other) => other === name || (plan.tied && own[other] === own[name]));
      return [name, leader ? choose(leader, names.indexOf(leader)) : sizeOf(own, name)];
    }),
  );
  const scalars = new Map([...plan.roles].map(([scalar, quantity]) => [scalar, quantity.of(sizes)]));
  const { lengths, result } = reading.at(sizes);
  // An input that goes on to hold partial sums needs room for as many as the unchanged grid makes.
  const keepsLength = (buffer: number): boolean =>
    result.kind === 'total' &&
    (sequence.buffers[buffer]?.writers ?? []).some(
      (step) => step > 0 || (result.slots.stride === 1 && result.slots.to > 1),
    );
  return {
    sizes,
    scalars,
    lengths: new Map(
      lengths.filter(([{ buffer }]) => !keepsLength(buffer)).map(([{ buffer }, length]) => [buffer, length]),
    ),
  };
}

/** The task's awkward sizes, or just under the student's own where those are smaller still. */
export function awkwardResizings(sequence: Sequence, reading: Reading, plan: SizePlan): Resizing[] {
  const resizings = reading.task.awkwardSizes.map((target) =>
    resize(sequence, reading, plan, (name, position) => {
      const own = sizeOf(reading.sizes, name);
      const wanted = sizeOf(target, name);
      return wanted < own ? wanted : Math.max(own - 1 - 2 * position, Math.min(own, 2));
    }),
  );
  const distinct = new Map(resizings.map((resizing) => [JSON.stringify(resizing.sizes), resizing]));
  return [...distinct.values()].filter(({ sizes }) => {
    const { work, result } = reading.at(sizes);
    return work > 0 && (result.kind === 'total' || result.required > 0);
  });
}

/** The part of the recorded grid that a smaller problem can need, with blocks to spare. */
export function trimmedGrid({ grid, block }: TrialLaunch, { sizes, lengths }: Resizing): Dim3 {
  const dimensions = Object.values(sizes);
  const longest = Math.max(...dimensions);
  const isFlat = grid[1] === 1 && grid[2] === 1 && dimensions.length > 1;
  const needed = (threads: number): number =>
    isFlat ? Math.max(longest, Math.max(...lengths.values()) / threads) : longest / threads;
  return grid.map((blocks, axis) => Math.min(blocks, 2 * Math.ceil(needed(block[axis] ?? 1)) + 1)) as Dim3;
}

export const describeSizes = (sizes: Sizes): string =>
  'k' in sizes ? `M=${sizes.m}, N=${sizes.n}, K=${sizes.k}` : Object.values(sizes).join('×');
