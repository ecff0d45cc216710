import type { Fact } from '../../../core/evidence/evidence.ts';
import { fact } from '../../../core/messages/findings/fact.ts';
import type { Observed } from '../observe/runs.ts';
import { type HostUse, positionOf } from '../observe/trace.ts';
import type { Sequence } from '../recognise/sequence.ts';

/**
 * Totals in managed memory that a kernel adds to, and that nothing has set. Such memory happens to start as zeros, so
 * only the host's uses of it tell this from a total that the host cleared.
 */
export function unsetManagedTotals({ buffers, first }: Sequence, run: Observed, hostUses: HostUse[]): Fact[] {
  const { trace } = run.observation;
  const before = trace.calls.slice(0, first.index);

  function isUnset(allocation: number): boolean {
    const firstUse = hostUses.find((use) => use.allocation === allocation);
    const isSetByCall = before.some((call) =>
      call.op === 'launch'
        ? call.pointers.some((pointer) => pointer.allocation === allocation)
        : (call.op === 'copy' || call.op === 'fill') && call.to?.allocation === allocation,
    );
    return firstUse !== undefined && positionOf(firstUse, trace) >= first.index && !isSetByCall;
  }
  const isManagedTotal = (allocation: number): boolean =>
    trace.allocations.get(allocation)?.kind === 'managed' &&
    buffers.some((buffer) => buffer.allocation === allocation && buffer.role === 'accumulator');

  // A kernel that stores a total before it reads it again has set it by itself.
  return first.touches
    .filter(
      ({ allocation, isStored, isAssumed }) =>
        !isStored && !isAssumed && !trace.opaque && isManagedTotal(allocation) && isUnset(allocation),
    )
    .map(({ readAt }) => fact('uninitialised-read', readAt ?? first.kernel.place, { check: 'host-uses' }));
}
