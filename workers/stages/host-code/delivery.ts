import type { Doubt, Fact } from '../../../core/evidence/evidence.ts';
import type { Reading } from '../../../core/tasks/reference/task.ts';
import type { Observed } from '../observe/runs.ts';
import type { CopyCall, Trace } from '../observe/trace.ts';
import type { Binding } from '../recognise/binding.ts';
import type { SequenceBuffer } from '../recognise/sequence.ts';
import type { OwnVerdict } from './own-verdict.ts';

/** A kernel that is right on our data, in the run where the program gave it its input and fetched its result. */
export interface Delivery {
  binding: Binding;
  reading: Reading;
  run: Observed;
  ownVerdict: OwnVerdict;
  /** The program says that its result is wrong, in words or by its exit status. */
  failsOwnCheck: boolean;
  /** Where a check saw the kernel read memory that nothing had written. */
  unsetRead: Fact | undefined;
}

/** What a check of the host's copies found: a fault, a doubt for a person, or nothing. */
export type Transfer = Fact | Doubt | null;

export const payloadOf = ({ bytes, rows }: CopyCall): number => (rows ? rows.count * rows.width : bytes);

/** Whether the count of elements was given as the count of bytes, or `sizeof(float)` was used for doubles. */
export const lacksSizeof = (bytes: number, needed: number, width: number): boolean =>
  width > 1 && (bytes * width === needed || (width === 8 && 2 * bytes === needed));

export function copiesOf(buffer: SequenceBuffer, end: 'to' | 'from', calls: Trace['calls']): CopyCall[] {
  return calls
    .filter((call) => call.op === 'copy')
    .filter((call) => {
      const address = call[end];
      if (call.code !== 0 || address?.allocation !== buffer.allocation) return false;
      return address.offset < buffer.offset + buffer.bytes && address.offset + call.bytes > buffer.offset;
    });
}
