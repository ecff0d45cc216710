import { type Call, nameOfCall, type Trace } from '../observe/trace.ts';

/** For each stream, the position in the trace of its latest work that is certain to have ended. */
type Clock = ReadonlyMap<number, number>;

/** What CUDA promises about the order of a program's work. Calls are named by their position in the trace. */
export interface Order {
  /** The first work has ended before the second starts, however the device schedules them. */
  endsBefore(first: number, second: number): boolean;
  /** The work has ended by the time that `call` returns to the host. */
  hasEndedAfter(work: number, call: number): boolean;
}

const defaultStream = 0;

function joined(...clocks: (Clock | undefined)[]): Clock {
  const latest = new Map<number, number>();
  for (const [stream, position] of clocks.flatMap((clock) => [...(clock ?? [])])) {
    latest.set(stream, Math.max(position, latest.get(stream) ?? position));
  }
  return latest;
}

/** A copy into pageable memory returns only when it is done, even if it is called asynchronous. */
const blocksHost = (call: Call): boolean =>
  call.op === 'wait' || (call.op === 'copy' && (!call.async || call.to === null));

function waitsForDevice(call: Call, trace: Trace): boolean {
  if (call.op === 'wait') return call.stream === undefined && call.event === undefined;
  // cudaFree and cudaDeviceReset wait in practice, though CUDA does not promise it. We do not call relying on that a
  // fault.
  return call.op === 'free' || nameOfCall(trace, call) === 'cudaDeviceReset';
}

/** Follows the first `count` calls, by the rules of streams, events and the legacy default stream. */
export function orderOf(trace: Trace, count: number): Order {
  const streams = new Map<number, Clock>();
  const events = new Map<string, Clock>();
  const nonBlocking = new Set<number>();
  const atStart: Clock[] = [];
  const ofHost: Clock[] = [];
  let host: Clock = new Map();

  /** The default stream and the blocking streams wait for each other. */
  function awaitedBy(stream: number): number[] {
    if (nonBlocking.has(stream)) return [stream];
    if (stream !== defaultStream) return [stream, defaultStream];
    return [...streams.keys()].filter((other) => !nonBlocking.has(other));
  }

  function enqueue(stream: number, position: number, alsoAfter?: Clock): Clock {
    const before = joined(host, alsoAfter, ...awaitedBy(stream).map((other) => streams.get(other)));
    const after = new Map(before).set(stream, position);
    atStart[position] = before;
    streams.set(stream, after);
    return after;
  }

  for (const [position, call] of trace.calls.slice(0, count).entries()) {
    if (waitsForDevice(call, trace)) {
      host = joined(host, ...streams.values());
    } else if (call.op === 'wait' && call.event !== undefined) {
      host = joined(host, events.get(call.event));
    } else if (call.op === 'stream') {
      if (call.blocking) nonBlocking.delete(call.stream ?? defaultStream);
      else if (call.stream) nonBlocking.add(call.stream);
    } else if (call.stream !== undefined) {
      const clock = enqueue(call.stream, position, call.op === 'follow' ? events.get(call.event) : undefined);
      if (call.op === 'record') events.set(call.event, clock);
      if (blocksHost(call)) host = clock;
    }
    ofHost[position] = host;
  }

  const includes = (clock: Clock | undefined, work: number): boolean =>
    (clock?.get(trace.calls[work]?.stream ?? defaultStream) ?? -1) >= work;
  return {
    endsBefore: (first, second) => includes(atStart[second], first),
    hasEndedAfter: (work, call) => includes(ofHost[call], work),
  };
}
