import { partition, uniq } from 'es-toolkit';
import type { Shape, Sizes } from '../reference/task.ts';
import { type Form, meetsCondition } from './description.ts';
import type { Formula } from './formula.ts';

/** An array's length as the task gives it, and the room in the buffer that is taken to hold it. */
export interface Room {
  length: Formula;
  count: number;
  isInput: boolean;
  isAddedTo: boolean;
}

/** Values for all of a form's sizes and fixed sizes. */
export interface Fit {
  values: Sizes;
  /** Neither an argument nor a buffer's length gave some size, so it was guessed from the product of several. */
  isGuessed: boolean;
  /** The buffers' lengths give only the product of some sizes, and not each of them. */
  isAmbiguous: boolean;
}

const mostStated = 6;
const mostFits = 8;
const mostFixed = 2 ** 16;

/** The least value of `name` at which the array is as long as its buffer, if there is one. Lengths never shrink with it. */
function valueThatFills(name: string, { length, count }: Room, values: Sizes): number[] {
  const lengthAt = (value: number): number => length.valueFor({ ...values, [name]: value });
  let low = 1;
  let high = 2 * count + 4096;
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (lengthAt(middle) >= count) high = middle;
    else low = middle + 1;
  }
  return lengthAt(low) === count ? [low] : [];
}

/** The likeliest sides of a matrix with so many elements: the grid's own, and then those closest to a square. */
function sidesOf(count: number, { extent }: Shape): number[] {
  const divisors: number[] = [];
  for (let side = Math.floor(Math.sqrt(count)); side > 1 && divisors.length < 6; side--) {
    if (count % side === 0) divisors.push(side, count / side);
  }
  return [...extent.filter((side) => count % side === 0), ...divisors];
}

/** Every set of values that the arguments, the buffers and the form's usual values suggest, and that the buffers hold. */
function candidates(form: Form, rooms: Room[], shape: Shape, given: Sizes): Fit[] {
  const names = [...form.sizes, ...Object.keys(form.fixedSizes)];
  const stated = [...new Set(shape.integers)].filter((value) => value > 0).slice(0, mostStated);

  function extend(fit: Fit): Fit[] {
    const { values, isGuessed, isAmbiguous } = fit;
    const openIn = ({ length }: Room): string[] => length.names.filter((name) => !(name in values));
    const holds = ({ length, count }: Room): boolean =>
      length.valueFor(values) >= 1 && length.valueFor(values) <= count;
    if (!rooms.every((room) => openIn(room).length > 0 || holds(room))) return [];
    const open = names.filter((name) => !(name in values));
    const roomsThatGive = (name: string): Room[] => rooms.filter((room) => openIn(room).join() === name);
    const name = open.find((one) => roomsThatGive(one).length > 0) ?? open[0];
    if (name === undefined) return meetsCondition(form, values) ? [fit] : [];

    const filling = roomsThatGive(name).flatMap((room) => valueThatFills(name, room, values));
    const usual = form.fixedSizes[name];
    // A limit on floating-point data is often passed as a floating-point number itself.
    const asFixed = usual ? [...shape.reals.filter(Number.isInteger), ...usual] : [];
    const shown = [...filling, ...stated, ...asFixed];
    const shared = rooms.find((room) => openIn(room).includes(name) && roomsThatGive(name).length === 0);
    const guesses = shared && form.sizes.includes(name) ? sidesOf(shared.count, shape) : [];
    const least = form.sizes.includes(name) ? 2 : 1;
    return [...new Set([...shown, ...guesses])]
      .filter((value) => value >= least)
      .flatMap((value) =>
        extend({
          values: { ...values, [name]: value },
          isGuessed: isGuessed || !shown.includes(value),
          isAmbiguous: isAmbiguous || shared !== undefined,
        }),
      );
  }
  return extend({ values: given, isGuessed: false, isAmbiguous: false });
}

export const statesAllSizes = ({ sizes }: Form, { values }: Fit, { integers }: Shape): boolean =>
  sizes.every((name) => integers.includes(values[name] ?? 0));

/** The sizes at which a form's arrays may lie in these buffers, the likeliest first. `given` are its numeric variants. */
export function fitSizes(form: Form, rooms: Room[], shape: Shape, given: Sizes): Fit[] {
  const varying = rooms.filter(({ length }) => length.names.some((name) => form.sizes.includes(name)));
  // An array of a fixed size, such as a mask or the bins, is a small thing beside the data.
  const longest = Math.max(...varying.map(({ count }) => count));
  const fixed = rooms.filter((room) => !varying.includes(room) && room.length.names.length > 0);
  if (!fixed.every(({ count, isAddedTo }) => count <= mostFixed && (isAddedTo || count < longest))) return [];
  // A mask may be declared for the widest filter, but a result has no use for much room to spare.
  const usesFixedOutputs = ({ values }: Fit): boolean =>
    fixed.every(({ length, count, isInput }) => isInput || 2 * length.valueFor(values) > count);
  const slacks = ({ values }: Fit): number[] => varying.map(({ length, count }) => count / length.valueFor(values));
  const fills = (fit: Fit): boolean => slacks(fit).every((slack) => slack === 1);
  const isStated = (fit: Fit): boolean => statesAllSizes(form, fit, shape);
  // Buffers that were made for a larger problem all have about as much room to spare.
  const isInProportion = (fit: Fit): boolean => Math.max(...slacks(fit)) <= 8 * Math.min(...slacks(fit));
  const nearlyFills = (fit: Fit): boolean => !fit.isGuessed && slacks(fit).every((slack) => slack < 1.25);

  const all = candidates(form, rooms, shape, given).filter(usesFixedOutputs);
  // Where the arguments name the whole problem, a grid that misses part of it must not pass for a smaller one.
  const whole = all.filter((fit) => fills(fit) && isStated(fit));
  if (whole.length > 0) return whole.slice(0, mostFits);
  // Arguments that leave room in every buffer name a smaller problem. Those that fill only some are likelier a coincidence.
  const stated = all.filter((fit) => isStated(fit) && isInProportion(fit));
  const smaller = stated.filter((fit) => slacks(fit).every((slack) => slack > 1));
  const [filling, guessed] = partition(all.filter(fills), ({ isGuessed }) => !isGuessed);
  const rough = filling.length > 0 ? [] : [...stated, ...all.filter(nearlyFills)];
  const tightestFirst = smaller.toSorted((a, b) => Math.min(...slacks(a)) - Math.min(...slacks(b)));
  return uniq([...tightestFirst, ...filling, ...rough, ...guessed]).slice(0, mostFits);
}
