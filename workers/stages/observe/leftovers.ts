import { type Launch, readsOf } from './data-flow.ts';
import type { Trace } from './trace.ts';

/** Whether `launch` finds here what another kernel computed and the host has already fetched, with no reset since. */
export function findsOldResult(
  launch: Launch,
  { allocation, offset }: { allocation: number | null; offset: number },
  launches: Launch[],
  trace: Trace,
): boolean {
  const writer = launches.findLast(
    ({ index, touches }) => index < launch.index && touches.some((one) => one.written && one.allocation === allocation),
  );
  const wroteHere = writer?.touches.some((one) => one.allocation === allocation && one.offset === offset);
  if (!writer || !wroteHere || !writer.touches.some(({ read }) => read)) return false;
  const since = trace.calls.slice(writer.index + 1, launch.index);
  return (
    since.some((call) => readsOf(call, trace).some((read) => read.allocation === allocation)) &&
    !since.some((call) => (call.op === 'copy' || call.op === 'fill') && call.to?.allocation === allocation)
  );
}
