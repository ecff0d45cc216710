import type { Fact, Place } from '../../../core/evidence/evidence.ts';
import { fact } from '../../../core/messages/findings/fact.ts';
import type { Launch } from '../observe/data-flow.ts';
import type { Kernel } from '../observe/kernels.ts';
import {
  type Call,
  type HostUse,
  nameOfCall,
  placeOfCall,
  positionOf,
  type Trace,
  wholeCallsIn,
} from '../observe/trace.ts';
import { type Order, orderOf } from './order.ts';

/** A use of memory that nothing orders after the work which fills that memory. */
export interface Race {
  /** The kernels whose input or result is at stake. */
  kernels: Kernel[];
  finding: Fact;
}

/** A range of an allocation, `to` excluded. */
interface Range {
  allocation: number;
  from: number;
  to: number;
}

/** What a call has the device do to one range. */
interface Access extends Range {
  position: number;
  call: Call;
  kernel: Kernel | null;
  reads: boolean;
  writes: boolean;
}

/**
 * Only this many calls are examined, since each access is compared with all before it. A fault of order shows in a
 * loop's first rounds.
 */
const mostCalls = 2000;
const mostStreams = 64;
/** Of the writes that a reader does not wait for, only this many of the latest are examined. */
const mostSuspects = 8;

const overlap = (a: Range, b: Range): boolean => a.allocation === b.allocation && a.from < b.to && b.from < a.to;

/** A kernel is taken to stay below the next place at which any launch enters the same allocation. */
function launchAccesses(launches: Launch[]): Access[] {
  const starts = launches.flatMap(({ touches }) => touches.filter(({ offset }) => offset > 0));
  return launches.flatMap(({ index, call, kernel, touches }) =>
    touches
      .filter(({ isAssumed }) => call.code === 0 && !isAssumed)
      .map(({ allocation, offset, read, written }) => {
        const later = starts.filter((start) => start.allocation === allocation && start.offset > offset);
        const to = Math.min(...later.map((start) => start.offset));
        return { position: index, call, kernel, allocation, from: offset, to, reads: read, writes: written };
      }),
  );
}

function transferAccesses(call: Call, position: number): Access[] {
  if ((call.op !== 'copy' && call.op !== 'fill') || call.code !== 0) return [];
  const accessAt = (end: typeof call.to, writes: boolean): Access[] => {
    if (!end) return [];
    const range = { allocation: end.allocation, from: end.offset, to: end.offset + call.bytes };
    return [{ ...range, position, call, kernel: null, reads: !writes, writes }];
  };
  return [...accessAt(call.to, true), ...(call.op === 'copy' ? accessAt(call.from, false) : [])];
}

/**
 * A write that a reader needs and does not wait for. Work is often cut into parts by an index that we cannot see, so a
 * reader that waits for one such part is taken to need only that part.
 */
function unawaited(writes: Access[], hasEnded: (write: Access) => boolean, order: Order): Access | undefined {
  const ended = writes.filter(hasEnded);
  const isPartOfSameWork = (part: Access, write: Access): boolean =>
    part.call.op === write.call.op &&
    (part.kernel === write.kernel || !order.endsBefore(part.position, write.position));
  const suspects = writes.filter((write) => !hasEnded(write)).slice(-mostSuspects);
  return suspects.findLast((write) => !ended.some((part) => isPartOfSameWork(part, write)));
}

const nameOf = ({ kernel, call }: Access, trace: Trace): string =>
  kernel ? `${kernel.name}<<<>>>` : nameOfCall(trace, call);

const elsewhere = ({ file, line }: Place) => ({ otherFile: file ?? '', otherLine: line ?? 0 });

/**
 * Finds the uses of memory that may come too early under some schedule, whichever one the recorded run had. `hostUses`
 * are the host's own uses of managed and pinned memory.
 */
export function racesIn(trace: Trace, launches: Launch[], hostUses: HostUse[]): Race[] {
  const count = Math.min(wholeCallsIn(trace), mostCalls);
  const calls = trace.calls.slice(0, count);
  const streams = new Set(calls.map(({ stream }) => stream ?? 0));
  const usesStreams = streams.size > 1;
  if (trace.opaque || streams.size > mostStreams || (!usesStreams && hostUses.length === 0)) return [];

  const order = orderOf(trace, count);
  const accesses = [
    ...launchAccesses(launches.filter(({ index }) => index < count)),
    ...calls.flatMap(transferAccesses),
  ];
  const writes = accesses.filter((access) => access.writes).sort((a, b) => a.position - b.position);
  const writesTo = (range: Range, before: number): Access[] =>
    writes.filter((write) => write.position < before && overlap(write, range));

  /** A copy belongs to the kernel whose result it carries. */
  function kernelsOf(access: Access): Kernel[] {
    if (access.kernel) return [access.kernel];
    const source = accesses.find(({ call, reads }) => call === access.call && reads);
    const producer = source && writesTo(source, access.position).findLast(({ kernel }) => kernel);
    return producer?.kernel ? [producer.kernel] : [];
  }

  function onDevice(reader: Access): Race[] {
    // Kernels that update one array at the same time may be doing so with atomics.
    const needed = writesTo(reader, reader.position).filter(({ kernel }) => !(kernel && reader.writes));
    const write = unawaited(needed, ({ position }) => order.endsBefore(position, reader.position), order);
    if (!write) return [];
    const finding = fact('wrong-result/unordered', placeOfCall(trace, reader.call), {
      call: nameOf(reader, trace),
      otherCall: nameOf(write, trace),
      ...elsewhere(placeOfCall(trace, write.call)),
    });
    return [{ kernels: [...kernelsOf(reader), ...kernelsOf(write)], finding }];
  }

  function onHost(use: HostUse): Race[] {
    const { allocation, offset, isWrite, place } = use;
    const position = positionOf(use, trace);
    if (isWrite || position >= count) return [];
    // A fill of host memory may or may not return before it is done, so it is never held against the program.
    const needed = writesTo({ allocation, from: offset, to: offset + 1 }, position + 1).filter(
      ({ call }) => call.op !== 'fill',
    );
    const write = unawaited(needed, (one) => order.hasEndedAfter(one.position, position), order);
    if (!write) return [];
    const values = { call: nameOf(write, trace), ...elsewhere(place) };
    const finding = fact('wrong-result/read-too-soon', placeOfCall(trace, write.call), values);
    return [{ kernels: kernelsOf(write), finding }];
  }

  const readers = usesStreams ? accesses.filter(({ reads }) => reads) : [];
  return [...readers.flatMap(onDevice), ...hostUses.flatMap(onHost)];
}

/** Whether the device writes memory that the host can read with no call, so that the host may do so too soon. */
export function mayReadTooSoon(trace: Trace, launches: Launch[]): boolean {
  const isHostVisible = (allocation: number): boolean =>
    ['managed', 'pinned'].includes(trace.allocations.get(allocation)?.kind ?? '');
  return (
    launches.some(({ touches }) => touches.some(({ allocation, written }) => written && isHostVisible(allocation))) ||
    trace.calls.some((call) => call.op === 'copy' && call.async && call.to && isHostVisible(call.to.allocation))
  );
}
