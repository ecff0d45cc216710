import type { Dim3, Place } from '../../../core/evidence/evidence.ts';
import type { Reading } from '../../../core/tasks/reference/task.ts';
import { collectsIntoBins, isTotal } from '../../../core/tasks/reference/task.ts';
import type { Inspection, TrialLaunch } from '../../lanes/lane.ts';
import type { Launch } from '../observe/data-flow.ts';
import type { Binding } from '../recognise/binding.ts';
import { countOf } from '../recognise/sequence.ts';
import { prepare, type Resizing, startable, type Variation } from '../recognise/trial.ts';
import { hasTileKernel, needsExactGrid } from './choose-plans.ts';
import { smallerLaunch } from './size-plans.ts';

/** A run under a check, with the size that it runs at: the student's own, one block more, or one of ours. */
export interface Planned extends Inspection {
  size: 'own' | 'extra-block' | Resizing;
}

/** Terms above which memcheck sees only a corner of the student's own launch: a 256³ product, or 16M elements. */
const heavyWork = 2 ** 24;

const capped = (most: number) => (step: TrialLaunch) => {
  const { grid, block } = startable(step);
  return { block, grid: grid.map((blocks) => Math.min(blocks, most)) as Dim3 };
};

/**
 * A kernel with no size argument cannot be shrunk, so one more block is launched to see whether its index is guarded.
 */
function withExtraBlock(binding: Binding): Variation {
  const { sequence, reading } = binding;
  const makesTotal = reading?.at(reading.sizes).result.kind === 'total';
  // The new block's partial sum needs somewhere to go.
  const partials = sequence.buffers.flatMap((buffer, index) =>
    makesTotal && buffer.role !== 'input' && buffer.writers.length > 0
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

/** An inspection before its trial has been prepared. */
interface Wanted extends Pick<Planned, 'check' | 'size'> {
  variation: Variation;
}

const isHeavy = ({ basis }: Binding, reading: Reading): boolean =>
  basis === 'agrees' && reading.at(reading.sizes).work > heavyWork;

/**
 * Whether a heavy launch can be checked on a corner of its 2D grid. A corner would leave a sum's later pass, or a
 * grid-stride loop, with all the work.
 */
function isCheckedOnCorner(binding: Binding, reading: Reading): boolean {
  const { call, kernel } = binding.sequence.first;
  return isHeavy(binding, reading) && !isTotal(reading) && call.grid[1] > 1 && !kernel.uses.gridSize;
}

const ownLaunch = (binding: Binding, reading: Reading): Variation['launch'] =>
  isCheckedOnCorner(binding, reading) ? capped(2) : startable;

/** A launch that takes less than this can run whole under memcheck, however many terms it has. */
const quickSeconds = 0.005;

/** Where sizes are multiples, no smaller one may exist, and none has a partial tile as the student's own may. */
function needsWholeCheck({ probe }: Binding, { task, sizes }: Reading, resizings: Resizing[] | null): boolean {
  const { sizeMultiple } = task;
  if (!sizeMultiple || (probe.gpuSeconds ?? quickSeconds) >= quickSeconds) return false;
  return !resizings?.length || Object.values(sizes).some((size) => size % sizeMultiple !== 0);
}

function boundsChecks(binding: Binding, reading: Reading, resizings: Resizing[] | null): Wanted[] {
  const wanted: Wanted[] = [];
  if (needsWholeCheck(binding, reading, resizings)) {
    wanted.push({ check: 'memcheck', size: 'own', variation: { memory: 'exact', launch: startable } });
  } else if (!isHeavy(binding, reading) || isCheckedOnCorner(binding, reading) || !resizings?.length) {
    wanted.push({
      check: 'memcheck',
      size: 'own',
      variation: { memory: 'exact', launch: ownLaunch(binding, reading) },
    });
  }
  for (const resizing of resizings ?? []) {
    const launch = smallerLaunch(binding.sequence, resizing);
    wanted.push({ check: 'memcheck', size: resizing, variation: { memory: 'exact', resizing, launch } });
  }
  if (resizings?.length === 0 && !needsExactGrid(binding))
    wanted.push({ check: 'memcheck', size: 'extra-block', variation: withExtraBlock(binding) });
  return wanted;
}

function unsetMemoryCheck(binding: Binding, reading: Reading, resizing: Resizing | undefined): Wanted {
  const { sequence } = binding;
  const atOwnSize = (launch: Variation['launch']): Wanted => ({
    check: 'initcheck',
    size: 'own',
    variation: { memory: 'as-left', launch },
  });
  // Whether the host wrote enough of an input depends on the size, so an incomplete input is checked at the student's.
  const hasCompleteInputs = sequence.buffers.every(
    ({ role, prior, bytes }) => role !== 'input' || prior.restByte !== null || prior.dataBytes >= bytes,
  );
  if (!hasCompleteInputs || sequence.steps.length !== 1) return atOwnSize(startable);
  if (!resizing) return atOwnSize(ownLaunch(binding, reading));
  const launch = smallerLaunch(sequence, resizing);
  return { check: 'initcheck', size: resizing, variation: { memory: 'as-left', resizing, launch } };
}

const readsItsOutput = ({ touches }: Launch): boolean =>
  touches.some(
    ({ allocation, written }) => written && touches.some((use) => use.read && use.allocation === allocation),
  );

function raceChecks(binding: Binding, reading: Reading, resizing: Resizing | undefined): Wanted[] {
  const { sequence, basis } = binding;
  const size = resizing ?? 'own';
  // In a kernel on tiles, the shared memory and the barriers are the compiler's.
  const uses = hasTileKernel(binding) ? [] : sequence.launches.map(({ kernel }) => kernel.uses);
  // One or two blocks show a race or a barrier fault within a block, and racecheck is slow.
  const variation = { resizing, launch: capped(sequence.first.call.grid[1] > 1 ? 1 : 2) };
  const wanted: Wanted[] = [];
  if (uses.some(({ shared }) => shared)) wanted.push({ check: 'racecheck', size, variation });
  if (uses.some(({ shared, shuffles }) => shared || shuffles)) wanted.push({ check: 'synccheck', size, variation });
  const mayHideRace = basis === 'agrees' && (sequence.launches.some(readsItsOutput) || isTotal(reading));
  // On a real GPU such a race does spoil the total, and the check then names its line.
  const mayLoseUpdates = basis !== 'behaviour' && isTotal(reading) && reading.output.isAddedTo;
  if (mayHideRace || mayLoseUpdates || collectsIntoBins(reading)) {
    wanted.push({ check: 'blocks', size, variation: { resizing, launch: capped(2) } });
  }
  return wanted;
}

/** What to run under which check. `resizings` is null where the sizes are unknown, and empty where they are fixed. */
export function planInspections(binding: Binding, resizings: Resizing[] | null, seed: string): Planned[] {
  const { sequence, reading, probe } = binding;
  if (!reading || probe.status === 'timeout' || probe.status === 'launch-failed') return [];
  const wanted = boundsChecks(binding, reading, resizings);
  if (probe.status !== 'crashed') {
    // The trace shows only part of what a Python framework writes.
    if (!sequence.first.kernel.python) wanted.push(unsetMemoryCheck(binding, reading, resizings?.[0]));
    for (const resizing of resizings?.length ? resizings : [undefined])
      wanted.push(...raceChecks(binding, reading, resizing));
  }
  const hasCodeAt = (place: Place): boolean => sequence.launches.some(({ kernel }) => kernel.hasCodeAt(place));
  return wanted.map(({ check, size, variation }) => ({
    check,
    size,
    subject: binding,
    hasCodeAt,
    trial: prepare(sequence, variation, seed).trial,
  }));
}
