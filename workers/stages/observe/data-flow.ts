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
  /** Its byte offset in the parameters; null for a variable that the code names. */
  at: number | null;
  allocation: number;
  offset: number;
  /** What had been written to the allocation before the launch, oldest first. */
  history: readonly Write[];
}

export interface Launch {
  /** Its position among the trace's calls. */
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

/** The program's launches, each with the memory that it touches and the state that memory was in. */
export function launchesOf({ trace, kernels }: Pick<Observation, 'trace' | 'kernels'>): Launch[] {
  const histories = new Map<number, readonly Write[]>();
  const sizeOf = (allocation: number): number => trace.allocations.get(allocation)?.bytes ?? 0;
  const note = (allocation: number, write: Write): void =>
    void histories.set(allocation, withWrite(histories.get(allocation) ?? [], write));
  const variables = new Map([...trace.allocations].map(([id, { name }]) => [name, id]));
  const launches: Launch[] = [];

  function noteLibraryWrites(call: LaunchCall): void {
    for (const { allocation } of call.pointers) {
      const left = leftIn(call, allocation);
      if (isUnchanged(histories.get(allocation) ?? [], left)) continue;
      note(allocation, { from: 0, to: sizeOf(allocation), by: 'device', left });
    }
  }

  for (const [index, call] of trace.calls.entries()) {
    if ((call.op === 'copy' || call.op === 'fill') && call.to && call.code === 0) {
      const range = { from: call.to.offset, to: call.to.offset + call.bytes };
      if (call.op === 'fill') note(call.to.allocation, { ...range, by: 'fill', value: call.value });
      else if (call.data) note(call.to.allocation, { ...range, by: 'host', data: call.data, rows: call.rows });
      else note(call.to.allocation, { ...range, by: 'device' });
    }
    if (call.op !== 'launch') continue;
    for (const { allocation, data } of call.pointers) {
      if (data) note(allocation, { from: 0, to: sizeOf(allocation), by: 'host', data });
    }
    const kernel = kernels.get(call.kernel);
    if (!kernel) {
      noteLibraryWrites(call);
      continue;
    }
    const parameters = Buffer.from(call.parameters, 'hex');
    if (kernel.parameters.some(({ offset, bytes }) => offset + bytes > parameters.length)) continue;
    const touches = [...kernel.buffers].flatMap(([origin, use]): Touch[] => {
      const pointer =
        typeof origin === 'number'
          ? call.pointers.find(({ at }) => at === origin)
          : { at: null, allocation: variables.get(origin), offset: 0 };
      if (pointer?.allocation === undefined || pointer.offset >= sizeOf(pointer.allocation)) return [];
      return [
        {
          ...use,
          at: pointer.at,
          allocation: pointer.allocation,
          offset: pointer.offset,
          history: histories.get(pointer.allocation) ?? [],
        },
      ];
    });
    const strays = kernel.parameters
      .filter(
        ({ offset, isPointer }) => isPointer && kernel.buffers.has(offset) && parameters.readBigUInt64LE(offset) !== 0n,
      )
      .map(({ offset }) => offset)
      .filter((offset) => !call.pointers.some(({ at }) => at === offset));
    launches.push({ index, call, kernel, touches: touches.sort((a, b) => (a.at ?? 1e9) - (b.at ?? 1e9)), strays });
    for (const { allocation, offset, written } of touches) {
      if (written)
        note(allocation, { from: offset, to: sizeOf(allocation), by: 'device', left: leftIn(call, allocation) });
    }
  }
  return launches;
}
