import { withResults } from '../../system/with-results.ts';
import type { Launch } from '../observe/data-flow.ts';
import type { Kernel } from '../observe/kernels.ts';
import { type Call, nameOfCall, type Trace } from '../observe/trace.ts';

/** The calls that serve any of these kernels. */
export function callsServing(kernels: Kernel[], trace: Trace, launches: Launch[]): Call[] {
  return withResults(trace.calls, ownersOfCalls(trace, launches))
    .filter(({ result: owners }) => kernels.some((kernel) => owners.has(kernel)))
    .map(({ item: call }) => call);
}

function allocationsOf(call: Call): number[] {
  if (call.op === 'allocate') return call.allocation === undefined ? [] : [call.allocation];
  if (call.op === 'free') return call.at ? [call.at.allocation] : [];
  if (call.op === 'copy') return [call.to, call.from].flatMap((end) => end?.allocation ?? []);
  return call.op === 'fill' && call.to ? [call.to.allocation] : [];
}

/**
 * The kernels that each call serves, so that one program can hold several tasks and each answers for its own calls.
 * The result has one set for each of the trace's calls.
 * A call on memory serves the kernels that use that memory. Any other serves the launch that it prepares or follows.
 */
export function ownersOfCalls(trace: Trace, launches: Launch[]): Set<Kernel>[] {
  const users = new Map<number, Set<Kernel>>();
  for (const { kernel, call, touches } of launches) {
    for (const { allocation } of [...call.pointers, ...touches])
      users.set(allocation, (users.get(allocation) ?? new Set()).add(kernel));
  }
  const stops = new Set(trace.calls.flatMap((call) => (call.op === 'elapsed' ? [call.stop] : [])));
  let passed = 0;
  return trace.calls.map((call, index) => {
    while ((launches[passed]?.index ?? Number.POSITIVE_INFINITY) <= index) passed++;
    const served = allocationsOf(call).flatMap((allocation) => [...(users.get(allocation) ?? [])]);
    if (served.length > 0) return new Set(served);
    const name = nameOfCall(trace, call);
    const prepares =
      call.op === 'record' ? !stops.has(call.event) : /Create|Set|Get|Alloc|Malloc|Occupancy|Prefetch/.test(name);
    const before = launches[passed - 1];
    const after = launches[passed];
    const nearest = (prepares ? (after ?? before) : (before ?? after))?.kernel;
    return new Set(nearest ? [nearest] : []);
  });
}
