import type { Dim3, Place } from '../../../core/evidence/evidence.ts';
import type { Check, Inspection, TrialLaunch } from '../../lanes/lane.ts';
import type { Binding } from '../recognise/binding.ts';
import { countOf } from '../recognise/sequence.ts';
import { prepare, type Resizing, startable, type Variation } from '../recognise/trial.ts';
import { trimmedGrid } from './size-plans.ts';

/** A sanitizer run, and whose size it is at. */
export interface Planned extends Inspection {
  size: 'own' | 'extra-block' | Resizing;
}

/** Terms above which memcheck sees only a corner of the student's own launch: a 256³ product, or 16M elements. */
const heavyWork = 2 ** 24;

const capped = (most: number) => (step: TrialLaunch) => {
  const { grid, block } = startable(step);
  return { block, grid: grid.map((blocks) => Math.min(blocks, most)) as Dim3 };
};

/** A kernel with no size argument cannot be shrunk. One more block asks the same question: is the index guarded? */
function withExtraBlock(binding: Binding): Variation {
  const { sequence, reading } = binding;
  const isTotal = reading?.at(reading.sizes).result.kind === 'total';
  // The new block's partial sum needs somewhere to go.
  const partials = sequence.buffers.flatMap((buffer, index) =>
    isTotal && buffer.role !== 'input' && buffer.writers.length > 0
      ? [[index, 4 * countOf(buffer) + 1024] as const]
      : [],
  );
  return {
    memory: 'exact',
    firstStepOnly: true,
    resizing: { sizes: {}, scalars: new Map(), lengths: new Map(partials) },
    launch: (step) => {
      const { grid, block } = startable(step);
      return { block, grid: [grid[0] + 1, grid[1] > 1 || block[1] > 1 ? grid[1] + 1 : 1, grid[2]] };
    },
  };
}

/** What to run under which check. `resizings` is null where the sizes are unknown, and empty where they are fixed. */
export function planInspections(binding: Binding, resizings: Resizing[] | null, seed: string): Planned[] {
  const { sequence, reading, basis, probe } = binding;
  if (!reading || probe.status === 'timeout' || probe.status === 'launch-failed') return [];
  const planned: Planned[] = [];
  const hasCodeAt = (place: Place): boolean => sequence.launches.some(({ kernel }) => kernel.hasCodeAt(place));
  const add = (check: Check, size: Planned['size'], variation: Variation): void =>
    void planned.push({ check, size, subject: binding, hasCodeAt, trial: prepare(sequence, variation, seed).trial });

  const { work, result } = reading.at(reading.sizes);
  const isHeavy = basis === 'agrees' && work > heavyWork;
  // A corner of the grid would leave a later pass, or a grid-stride loop, with all the work.
  const ownLaunch = isHeavy && result.kind === 'elements' && sequence.first.call.grid[1] > 1 ? capped(2) : startable;
  const smaller = (resizing: Resizing): Variation => ({
    resizing,
    launch: (step) =>
      sequence.steps.length > 1 ? startable(step) : startable({ ...step, grid: trimmedGrid(step, resizing) }),
  });

  if (!isHeavy || ownLaunch !== startable || !resizings?.length)
    add('memcheck', 'own', { memory: 'exact', launch: ownLaunch });
  for (const resizing of resizings ?? []) add('memcheck', resizing, { ...smaller(resizing), memory: 'exact' });
  if (resizings?.length === 0) add('memcheck', 'extra-block', withExtraBlock(binding));
  if (probe.status === 'crashed') return planned;

  // Whether the host wrote enough of an input depends on the size, so an input left incomplete is checked at its own.
  const isComplete = sequence.buffers.every(
    ({ role, prior, bytes }) => role !== 'input' || prior.restByte !== null || prior.dataBytes >= bytes,
  );
  const small = isComplete && sequence.steps.length === 1 ? resizings?.[0] : undefined;
  add('initcheck', small ?? 'own', {
    ...(small ? smaller(small) : { launch: isComplete && sequence.steps.length === 1 ? ownLaunch : startable }),
    memory: 'as-left',
  });

  const uses = sequence.launches.map(({ kernel }) => kernel.uses);
  const readsItsOutput = sequence.launches.some(({ touches }) =>
    touches.some(
      ({ allocation, written }) => written && touches.some((use) => use.read && use.allocation === allocation),
    ),
  );
  // Races and barriers are a matter of one block, and racecheck is slow.
  for (const resizing of resizings?.length ? resizings : [undefined]) {
    const variation = { resizing, launch: capped(sequence.first.call.grid[1] > 1 ? 1 : 2) };
    if (uses.some(({ shared }) => shared)) add('racecheck', resizing ?? 'own', variation);
    if (uses.some(({ shared, shuffles }) => shared || shuffles)) add('synccheck', resizing ?? 'own', variation);
    if (basis === 'agrees' && (readsItsOutput || result.kind === 'total'))
      add('blocks', resizing ?? 'own', { resizing, launch: capped(2) });
  }
  return planned;
}
