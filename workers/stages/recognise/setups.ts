// The trace does not always show what part a buffer plays. Each setup is one way to take the buffers for a replay.
import { volume } from '../../../core/evidence/launches.ts';
import { bytesOf } from '../../../core/tasks/reference/element.ts';
import type { Problem } from '../../../core/tasks/reference/task.ts';
import { countOf, type Sequence, type SequenceBuffer } from './sequence.ts';

/** The sequence with `change` made to each buffer that `applies` to. Null if there is no such buffer. */
function withBuffersChanged(
  sequence: Sequence,
  applies: (buffer: SequenceBuffer) => boolean,
  change: (buffer: SequenceBuffer) => Partial<SequenceBuffer>,
): Sequence | null {
  if (!sequence.buffers.some(applies)) return null;
  const buffers = sequence.buffers.map((buffer) => (applies(buffer) ? { ...buffer, ...change(buffer) } : buffer));
  return { ...sequence, buffers };
}

/**
 * A later pass may read more of an array than the first one wrote, and fresh device memory is usually zero. If the
 * result is right with zeros there in place of poison, the fault is an uninitialised read and not a wrong result.
 */
function withZeroedScratch(sequence: Sequence): Sequence | null {
  const isScratch = ({ role, prior, users }: SequenceBuffer): boolean =>
    role === 'output' && prior.by === 'nothing' && new Set(users).size > 1;
  return withBuffersChanged(sequence, isScratch, () => ({ role: 'accumulator' }));
}

/** An array that the kernel only adds to with atomics collects a total, whatever else the host has copied into it. */
function withClearedTotal(sequence: Sequence): Sequence | null {
  const isAddedTo = ({ role, allocation }: SequenceBuffer): boolean =>
    role === 'input' &&
    sequence.first.touches.some(
      (touch) => touch.allocation === allocation && touch.written && touch.isStored === false,
    );
  return withBuffersChanged(sequence, isAddedTo, ({ prior }) => ({
    role: 'accumulator',
    prior: { ...prior, hex: null },
  }));
}

/** The host may fetch only some of the partial sums, which is the host's fault and not the kernel's. */
function withWholeFetch(sequence: Sequence): Sequence | null {
  const blocks = volume(sequence.first.call.grid);
  const isShort = ({ role, readBack, bytes, type }: SequenceBuffer): boolean =>
    role !== 'input' && readBack !== null && readBack.to < Math.min(bytes, blocks * bytesOf(type));
  return withBuffersChanged(sequence, isShort, ({ bytes }) => ({ readBack: { from: 0, to: bytes } }));
}

/** Setups that allow for a fault of the host's, and so tell it from a fault of the kernel's. */
export const lenientSetups = (sequence: Sequence): Sequence[] =>
  [withZeroedScratch, withClearedTotal, withWholeFetch].flatMap((setUp) => setUp(sequence) ?? []);

/** A short array, such as a mask of five weights, is first taken to hold sizes and coefficients. */
function withShortArrays(sequence: Sequence): Sequence | null {
  const isArray = (buffer: SequenceBuffer | undefined): boolean => buffer?.role === 'setting' && countOf(buffer) > 1;
  const scalars = sequence.scalars.filter((one) => 'step' in one.in || !isArray(sequence.buffers[one.in.buffer]));
  return withBuffersChanged({ ...sequence, scalars }, isArray, () => ({ role: 'input' }));
}

/** An array that starts as zeros and is updated, such as velocities, is first taken to collect a result. */
function withUpdatedZeros(sequence: Sequence): Sequence | null {
  const isUpdated = ({ role, prior }: SequenceBuffer): boolean => role === 'accumulator' && prior.by !== 'nothing';
  return withBuffersChanged(sequence, isUpdated, () => ({ role: 'input' }));
}

/** A result that the kernel reads back as it works is first taken for a second input, if the host may have filled it. */
function withUpdatedAsResult(sequence: Sequence): Sequence | null {
  const isUpdated = ({ role, writers }: SequenceBuffer): boolean => role === 'input' && writers.length > 0;
  const hasOtherInput = sequence.buffers.some((buffer) => buffer.role === 'input' && !isUpdated(buffer));
  return hasOtherInput ? withBuffersChanged(sequence, isUpdated, () => ({ role: 'accumulator' })) : null;
}

/** Setups in which other buffers are the inputs. A described task is read only where it has a use for each input. */
export const setupsWithOtherInputs = (sequence: Sequence): Sequence[] =>
  [withShortArrays, withUpdatedZeros, withUpdatedAsResult].flatMap((setUp) => setUp(sequence) ?? []);

/** The setup in which the inputs' data keeps to a problem's rules. */
export function underRules(sequence: Sequence, rules: Problem['rules'] = []): Sequence {
  if (rules.length === 0) return sequence;
  const ruleFor = (index: number) => rules.find(([{ buffer }]) => buffer === index)?.[1];
  return { ...sequence, buffers: sequence.buffers.map((buffer, index) => ({ ...buffer, rule: ruleFor(index) })) };
}
