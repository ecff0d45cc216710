import { bytesOf } from '../../../core/tasks/reference/element.ts';
import type { Binding } from '../recognise/binding.ts';
import { historyOf, type SequenceBuffer } from '../recognise/sequence.ts';

/**
 * Whether the launches take in all that the host prepared, and leave it nothing to finish. Only then does a right
 * result on the device show that the program's result is right, and not just that of some other problem.
 */
export function solvesWholeProblem({ sequence, reading }: Binding): boolean {
  if (!reading) return false;
  const { buffers } = sequence;
  const { lengths, result } = reading.at(reading.sizes);
  const fillsArrays = lengths.every(([{ buffer, type }, length]) => buffers[buffer]?.bytes === length * bytesOf(type));
  const takesEachOnce =
    new Set(buffers.map(({ allocation, offset }) => `${allocation}+${offset}`)).size === buffers.length;
  const isFinished = result.kind === 'elements' || reading.output.readBack.to - reading.output.readBack.from === 1;

  function isPartlySet(buffer: SequenceBuffer): boolean {
    const writes = historyOf(sequence, buffer);
    return buffer.role === 'input' && writes.length > 0 && writes.every(({ to }) => to < buffer.offset + buffer.bytes);
  }
  return fillsArrays && takesEachOnce && isFinished && !buffers.some(isPartlySet);
}
