import { convolution } from '../../../core/tasks/convolution/convolution.ts';
import { reduction } from '../../../core/tasks/reduction.ts';
import { agrees, type Comparison } from '../../../core/tasks/reference/compare.ts';
import { isTotal, type Reading } from '../../../core/tasks/reference/task.ts';
import { vectorAdd } from '../../../core/tasks/vector-add.ts';
import type { Launch } from '../observe/data-flow.ts';
import { agreed, type Candidate, wasCutShort, writesFew } from './candidate.ts';
import type { Hypothesis, Sign } from './choose.ts';
import {
  bestMatches,
  isNear,
  type Match,
  mirrorsOwnTask,
  passesOnConstants,
  sharesElements,
  shortSum,
  sumsSomething,
} from './match.ts';

/** A reading that shows a sign, with the comparison that showed it where that was on the candidate's own probe. */
interface Shown {
  reading: Reading;
  comparison?: Comparison;
}

export function isPlanar({ sequence }: Candidate): boolean {
  const { grid, block } = sequence.first.call;
  return grid[1] > 1 || block[1] > 1;
}

/**
 * Whether a result that differs from this reading's can come from a faulty solution of it, rather than from other work.
 */
function mayBeMeant({ task, sizes, output, explainsReals, leftToHost }: Reading, candidate: Candidate): boolean {
  const { buffers, scalars, first } = candidate.sequence;
  const inputs = buffers.filter(({ role }, i) => role === 'input' && i !== output.buffer);
  if (!explainsReals || !candidate.tasks.includes(task)) return false;
  // A described task is read only where all the arrays fit, but a launch in a plane is hardly meant for a line.
  if (task.described) return Object.keys(sizes).length > 1 || !isPlanar(candidate) || task === candidate.named;
  // None of the engine's tasks has a third array of data.
  if (inputs.length > 2) return false;
  // Any kernel that maps one array to another has some total, so only its name can tie it to a sum on the host.
  if (leftToHost) return task === candidate.named;
  if (task !== convolution) return true;
  // Any vector can be read as an image, so a filter in one or three dimensions looks like a failed one in two.
  if (isPlanar(candidate)) return first.call.block[2] === 1;
  return Object.values(sizes).every((size) => scalars.some(({ value }) => value === size));
}

function isClose(match: Match, candidate: Candidate): boolean {
  const { task, speculative } = match.reading;
  // A mere likeness counts for nothing against a name that says otherwise. Every a·x + y resembles a sum of vectors.
  const isLikelyUnnamed = (!task.described && task !== vectorAdd) || candidate.failed === true;
  const isLikely = candidate.named
    ? task === candidate.named
    : isLikelyUnnamed || mirrorsOwnTask(task, match.comparison);
  return mayBeMeant(match.reading, candidate) && isNear(match) && (sharesElements(match) || (isLikely && !speculative));
}

const fillsItsBuffers = (reading: Reading): boolean =>
  reading.at(reading.sizes).lengths.every(([operand, length]) => length === operand.count);

/** A race or an overrun can leave nothing to go by but the shape, and the checks will then find it. */
function byShapeAlone(readings: Reading[], candidate: Candidate): Reading[] {
  const fitting = readings.filter((reading) =>
    isTotal(reading)
      ? writesFew(reading, candidate) && !isPlanar(candidate)
      : isPlanar(candidate) && reading.task !== vectorAdd,
  );
  const mayBeUnsafe = candidate.sequence.first.kernel.uses.shared || candidate.probe?.replayed.status === 'crashed';
  const exact = fitting.filter(fillsItsBuffers);
  const likeliest = exact.length > 0 ? exact : fitting;
  return mayBeUnsafe && new Set(likeliest.map(({ task }) => task)).size === 1 ? likeliest : [];
}

/** Every way in which a candidate looks like a task, with the likeliest reading for each sign. */
export function hypothesesOf(candidate: Candidate): Hypothesis[] {
  const right = agreed(candidate);
  if (right) return [{ ...right, candidate, sign: 'right', hidden: false }];

  const { sequence, probe, constants, matches, named } = candidate;
  const readings = candidate.readings.filter((reading) => !reading.speculative && mayBeMeant(reading, candidate));
  // Many kernels give the same on constants or have the same shape, so for a described task those signs need its name.
  const likely = readings.filter(({ task }) => !task.described || task === named);
  const onConstants = constants ? bestMatches(likely, constants).filter(passesOnConstants) : [];
  const summing = constants && likely.find((reading) => sumsSomething(reading, constants));
  const alone = (reading: Reading | undefined): Shown | undefined => reading && { reading };

  const found: { sign: Sign; shown: Shown | null | undefined }[] = [
    { sign: 'mostly-right', shown: matches.find((match) => isClose(match, candidate)) },
    { sign: 'right-as-far-as-it-reaches', shown: probe && shortSum(readings, sequence, probe) },
    { sign: 'right-on-constants', shown: alone(onConstants[0]?.reading) },
    { sign: 'sums-as-named', shown: summing?.task === named ? alone(summing) : null },
    { sign: 'named', shown: alone(readings.find(({ task }) => task === named)) },
    { sign: 'sums', shown: named || isPlanar(candidate) ? null : alone(summing) },
    { sign: 'shaped', shown: alone(byShapeAlone(likely, candidate)[0]) },
  ];
  const isHidden = ({ task }: Reading): boolean =>
    onConstants.some(({ reading, comparison }) => reading.task === task && agrees(comparison));
  return found.flatMap(({ sign, shown }) =>
    shown ? [{ ...shown, candidate, sign, hidden: isHidden(shown.reading) }] : [],
  );
}

/** A later pass that spoils right partial sums is a fault of the whole; a kernel that goes on to other work is not. */
export function spoiledSum(single: Candidate, chain: Candidate, all: Candidate[]): Hypothesis[] {
  const first = agreed(single)?.reading;
  if (!first || !single.tasks.includes(first.task)) return [];
  if (!isTotal(first) || chain.probe?.replayed.status === 'not-run' || wasCutShort(chain)) return [];
  const sums = ({ kernel }: Launch): boolean =>
    kernel === chain.sequence.first.kernel ||
    all.some((other) => other.sequence.first.kernel === kernel && agreed(other)?.reading.task === reduction);
  const reading = chain.sequence.launches.every(sums) && chain.readings.find(({ task }) => task === first.task);
  return reading && !agreed(chain) ? [{ candidate: chain, reading, sign: 'spoils-right-sums', hidden: false }] : [];
}
