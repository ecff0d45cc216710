import type { BufferUse, Kernel } from './kernels.ts';
import type { Observation } from './observe.ts';
import type { Call, Kept, LaunchCall, Rows, Summary, Trace } from './trace.ts';

/** A range of an allocation that something wrote, `to` excluded. */
export type Write = { from: number; to: number } & (
  | { by: 'host'; data: Summary; rows?: Rows | undefined }
  | { by: 'fill'; value: number }
  /** `left` is the allocation from its start, as the launch left it. */
  | { by: 'device'; left?: Kept | undefined }
);

/** A pointer argument, or a variable, that a launch's kernel follows. */
export interface Touch extends BufferUse {
  /** The pointer's byte offset in the parameters. Null for a variable that the code names. */
  at: number | null;
  allocation: number;
  offset: number;
  /** What had been written to the allocation before the launch, oldest first. */
  history: readonly Write[];
}

export interface Launch {
  /** The launch's position among the trace's calls. */
  index: number;
  call: LaunchCall;
  kernel: Kernel;
  touches: Touch[];
  /** Byte offsets of pointer arguments that lead to no live device memory. */
  strays: number[];
}

const longestHistory = 64;

function withWrite(history: readonly Write[], write: Write): readonly Write[] {
  const visible = history.filter(({ from, to }) => from < write.from || to > write.to);
  const last = visible.at(-1);
  // An array copied row by row would otherwise make every later launch carry a long list.
  if (!last || visible.length < longestHistory) return [...visible, write];
  const merged = { ...write, from: Math.min(last.from, write.from), to: Math.max(last.to, write.to) };
  // The kept bytes are those of one row, and no longer say what the range holds.
  if (merged.by === 'host') merged.data = { ...merged.data, kept: null };
  return [...visible.slice(0, -1), merged];
}

/** Device memory that a call hands to the host. */
export function readsOf(call: Call, trace: Trace): { allocation: number; from: number; to: number }[] {
  const exposed = call.exposed.map((allocation) => ({
    allocation,
    from: 0,
    to: trace.allocations.get(allocation)?.bytes ?? 0,
  }));
  if (call.op !== 'copy' || !call.from || call.code !== 0) return exposed;
  const target = call.to && trace.allocations.get(call.to.allocation)?.kind;
  if (target === 'device' || target === 'symbol') return exposed;
  return [...exposed, { allocation: call.from.allocation, from: call.from.offset, to: call.from.offset + call.bytes }];
}

export const isRepeatOf = (earlier: Launch[], { call }: Launch): boolean =>
  earlier.some((one) => one.call.kernel === call.kernel && one.call.parameters === call.parameters);

export const leftIn = (call: LaunchCall, allocation: number | null): Kept | undefined =>
  call.left.find((contents) => contents.allocation === allocation)?.kept ?? undefined;

/** Whether this is a launch of a library's kernel, of whose code nothing is known, with a pointer into the allocation. */
export const givesToLibrary = (call: Call, allocation: number | null, kernels: Map<string, Kernel>): boolean =>
  call.op === 'launch' &&
  !kernels.has(call.kernel) &&
  call.pointers.some((pointer) => pointer.allocation === allocation);

/** The recorder stores equal bytes once, so an allocation whose bytes are kept in the same place has not changed. */
function isUnchanged(history: readonly Write[], left: Kept | undefined): boolean {
  const last = history.at(-1);
  return left !== undefined && last?.by === 'host' && last.from === 0 && last.data.kept?.at === left.at;
}

const bytesOfAllocation = (trace: Trace, allocation: number): number => trace.allocations.get(allocation)?.bytes ?? 0;

/** What has been written to each allocation so far, as a trace is read from its start. */
class WriteLog {
  private readonly histories = new Map<number, readonly Write[]>();

  constructor(private readonly trace: Trace) {}

  historyOf(allocation: number): readonly Write[] {
    return this.histories.get(allocation) ?? [];
  }

  private add(allocation: number, write: Write): void {
    this.histories.set(allocation, withWrite(this.historyOf(allocation), write));
  }

  addTransfer(call: Extract<Call, { op: 'copy' | 'fill' }>): void {
    if (!call.to || call.code !== 0) return;
    const { allocation, offset } = call.to;
    const range = { from: offset, to: offset + call.bytes };
    if (call.op === 'fill') this.add(allocation, { ...range, by: 'fill', value: call.value });
    else if (call.data) this.add(allocation, { ...range, by: 'host', data: call.data, rows: call.rows });
    else this.add(allocation, { ...range, by: 'device' });
  }

  /** The host writes managed and pinned memory with no call, so the recorder reports their contents at a launch. */
  addHostWritesBefore({ pointers }: LaunchCall): void {
    for (const { allocation, data } of pointers) {
      if (data) this.add(allocation, { from: 0, to: bytesOfAllocation(this.trace, allocation), by: 'host', data });
    }
  }

  addKernelWrite(call: LaunchCall, allocation: number, from: number): void {
    const to = bytesOfAllocation(this.trace, allocation);
    this.add(allocation, { from, to, by: 'device', left: leftIn(call, allocation) });
  }

  /** A library's kernel is taken to write every allocation that it is given, unless the bytes show otherwise. */
  addLibraryWrites(call: LaunchCall): void {
    for (const { allocation } of call.pointers) {
      if (!isUnchanged(this.historyOf(allocation), leftIn(call, allocation))) this.addKernelWrite(call, allocation, 0);
    }
  }
}

function straysOf(call: LaunchCall, kernel: Kernel, parameters: Buffer): number[] {
  return kernel.parameters
    .filter(
      ({ offset, isPointer }) => isPointer && kernel.buffers.has(offset) && parameters.readBigUInt64LE(offset) !== 0n,
    )
    .map(({ offset }) => offset)
    .filter((offset) => !call.pointers.some(({ at }) => at === offset));
}

/** The program's launches, each with the memory that it touches and the state that memory was in. */
export function launchesOf({ trace, kernels }: Pick<Observation, 'trace' | 'kernels'>): Launch[] {
  const log = new WriteLog(trace);
  const variables = new Map([...trace.allocations].map(([id, { name }]) => [name, id]));

  /** Pointer arguments come in the order of the parameters, and variables last. */
  function touchesOf(call: LaunchCall, kernel: Kernel): Touch[] {
    const touches = [...kernel.buffers].flatMap(([origin, use]): Touch[] => {
      const pointer =
        typeof origin === 'number'
          ? call.pointers.find(({ at }) => at === origin)
          : { at: null, allocation: variables.get(origin), offset: 0 };
      if (pointer?.allocation === undefined) return [];
      const { at, allocation, offset } = pointer;
      if (offset >= bytesOfAllocation(trace, allocation)) return [];
      return [{ ...use, at, allocation, offset, history: log.historyOf(allocation) }];
    });
    return touches.sort((a, b) => (a.at ?? 1e9) - (b.at ?? 1e9));
  }

  const launches: Launch[] = [];
  for (const [index, call] of trace.calls.entries()) {
    if (call.op === 'copy' || call.op === 'fill') log.addTransfer(call);
    if (call.op !== 'launch') continue;
    log.addHostWritesBefore(call);
    const kernel = kernels.get(call.kernel);
    if (!kernel) {
      log.addLibraryWrites(call);
      continue;
    }
    const parameters = Buffer.from(call.parameters, 'hex');
    if (kernel.parameters.some(({ offset, bytes }) => offset + bytes > parameters.length)) continue;
    const touches = touchesOf(call, kernel);
    launches.push({ index, call, kernel, touches, strays: straysOf(call, kernel, parameters) });
    for (const { allocation, offset, written } of touches) {
      if (written) log.addKernelWrite(call, allocation, offset);
    }
  }
  return launches;
}
