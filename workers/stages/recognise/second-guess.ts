import { volume } from '../../../core/evidence/launches.ts';
import { bytesOf } from '../../../core/tasks/reference/element.ts';
import type { Candidate } from './candidate.ts';
import { wasCutShort } from './candidate.ts';
import type { Sequence, SequenceBuffer } from './sequence.ts';
import { shrunk } from './shrink.ts';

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

/** Another way to replay a sequence that matched no reference. Only the first way that applies is tried. */
export function secondGuess(candidate: Candidate): Sequence | null {
  const { sequence } = candidate;
  if (wasCutShort(candidate)) return shrunk(sequence);
  return withZeroedScratch(sequence) ?? withClearedTotal(sequence) ?? withWholeFetch(sequence);
}
