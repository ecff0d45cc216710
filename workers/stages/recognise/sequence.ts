import { volume } from '../../../core/evidence/launches.ts';
import { bytesOf, decoders, type ElementType, isFloat } from '../../../core/tasks/reference/element.ts';
import type { Operand, Shape } from '../../../core/tasks/reference/task.ts';
import type { Address, TrialBuffer, TrialCopy, TrialLaunch } from '../../lanes/lane.ts';
import type { Launch, Touch, Write } from '../observe/data-flow.ts';
import type { Kernel } from '../observe/kernels.ts';
import { findsOldResult } from '../observe/leftovers.ts';
import type { Trace } from '../observe/trace.ts';
import { type Chain, isLaunch } from './chains.ts';

/** What the program had put in a buffer when the sequence first used it. */
export interface Prior {
  by: 'nothing' | 'host' | 'fill' | 'device';
  /** How far data reaches. */
  dataBytes: number;
  /** What a fill left beyond the data; null if that part was never written. */
  restByte: number | null;
  zero: boolean;
  /** Varied enough to expose a wrong index, as all ones or an identity matrix is not. */
  varied: boolean;
  /** The contents of a small one. */
  hex: string | null;
}

export interface SequenceBuffer {
  allocation: number | null;
  offset: number;
  bytes: number;
  type: ElementType;
  symbol: TrialBuffer['symbol'];
  prior: Prior;
  /**
   * An `input` gets our data, a `setting` (a size, a coefficient) and an `accumulator` start as the program left
   * them, and an `output` is only ever written first.
   */
  role: 'input' | 'setting' | 'accumulator' | 'output';
  /** Positions of the steps that write it, and that use it at all. */
  writers: number[];
  users: number[];
  readBack: { from: number; to: number } | null;
  /** An accumulator that still holds an earlier kernel's result. */
  isNotReset?: boolean;
}

/** A number that the kernel is given: in a step's parameters, or in a `setting` buffer. */
export interface Scalar {
  in: { step: number } | { buffer: number };
  at: number;
  type: ElementType;
  value: number;
}

/** A chain of launches, free of the addresses and data of the run that it was seen in. */
export interface Sequence {
  first: Launch;
  launches: Launch[];
  steps: (TrialLaunch | TrialCopy)[];
  buffers: SequenceBuffer[];
  scalars: Scalar[];
  /** Buffers in which the first kernel finds, when the program launches it again, what it left there. */
  carried: number[];
  inChunks: boolean;
  /** Its length, where the program's own was too much for the lane. */
  shrunkTo?: number;
}

export const kernelsOfSequence = ({ launches }: Sequence): Kernel[] => [
  ...new Set(launches.map(({ kernel }) => kernel)),
];

export const countOf = ({ bytes, type }: Pick<SequenceBuffer, 'bytes' | 'type'>): number =>
  Math.floor(bytes / bytesOf(type));

/** Whether the program's own data could expose a wrong index. */
export const hasVariedData = ({ buffers }: Sequence, data: Operand[]): boolean =>
  data.every(({ buffer }) => buffers[buffer]?.prior.varied);

/** Less than the smallest mask, 3×3 of 32 bits. */
const isSmall = (buffer: SequenceBuffer): boolean => countOf(buffer) < 9 && buffer.bytes <= 64;

/** A long array of a few values, as from `rand() % 10`, exposes a wrong index too. A short one may be a symmetric mask. */
function isVaried({ data, from, to }: Extract<Write, { by: 'host' }>): boolean {
  const isLong = to - from > 512;
  return data.distinct > (isLong ? 3 : 16);
}

/** What had been written to a buffer's allocation when the sequence first used it, oldest first. */
export function historyOf({ launches }: Sequence, { allocation }: SequenceBuffer): readonly Write[] {
  return launches.flatMap(({ touches }) => touches).find((touch) => touch.allocation === allocation)?.history ?? [];
}

function priorOf(history: readonly Write[], from: number, to: number, assumeWritten: boolean): Prior {
  const writes = history.filter((write) => write.from < to && write.to > from);
  const data = writes.filter((write) => write.by !== 'fill');
  const fill = writes.findLast((write) => write.by === 'fill' && write.to >= to);
  const last = writes.at(-1);
  const reach = Math.min(Math.max(from, ...(fill ? data : writes).map((write) => write.to)), to);
  const whole =
    last?.by === 'host' && last.from <= from
      ? last.data.hex?.slice(2 * (from - last.from), 2 * (to - last.from))
      : undefined;
  return {
    by: last?.by ?? (assumeWritten ? 'device' : 'nothing'),
    dataBytes: assumeWritten && !fill ? to - from : reach - from,
    restByte: fill?.by === 'fill' ? fill.value : null,
    zero: last?.by === 'fill' ? last.value === 0 : last?.by === 'host' && last.data.zero,
    varied: last?.by === 'host' ? isVaried(last) : last?.by === 'device',
    hex: whole ?? null,
  };
}

/** A buffer that is read and written holds the problem, or else collects the result. */
function settleRoles(buffers: SequenceBuffer[]): void {
  const inputs = buffers.filter(({ role }) => role === 'input');
  const longest = Math.max(0, ...inputs.map(countOf));
  const updated = buffers.filter((buffer) => buffer.role === 'accumulator' && !isSmall(buffer));
  for (const buffer of updated) {
    const { by, zero } = buffer.prior;
    const isOnlySource = inputs.length === 0 && updated.every((other) => other.bytes <= buffer.bytes);
    // A large buffer that the program uses for several tasks may be collecting one number this time.
    const isFetchedWhole = !buffer.readBack || 2 * (buffer.readBack.to - buffer.readBack.from) > buffer.bytes;
    const isAddend =
      inputs.length === 1 && countOf(buffer) === longest && by !== 'nothing' && (isFetchedWhole || !zero);
    if (isOnlySource || isAddend || (by === 'host' && !zero)) buffer.role = 'input';
  }
}

function scalarsOf(steps: Sequence['steps'], kernels: (Kernel | null)[], buffers: SequenceBuffer[]): Scalar[] {
  const read = (bytes: Buffer, at: number, type: ElementType, place: Scalar['in']): Scalar[] =>
    at + bytesOf(type) > bytes.length || at < 0
      ? []
      : [{ in: place, at, type, value: decoders[type](new DataView(bytes.buffer, bytes.byteOffset), at) }];
  const passed = steps.flatMap((step, i) =>
    step.kind === 'launch'
      ? [...(kernels[i]?.numbers ?? [])]
          .filter(([at]) => !step.pointers.some((pointer) => pointer.at === at))
          .sort(([a], [b]) => a - b)
          .flatMap(([at, type]) => read(step.parameters, at, type, { step: i }))
      : [],
  );
  const stored = buffers.flatMap((buffer, i) =>
    buffer.role === 'setting'
      ? Array.from({ length: countOf(buffer) }, (_, element) =>
          read(Buffer.from(buffer.prior.hex ?? '', 'hex'), element * bytesOf(buffer.type), buffer.type, { buffer: i }),
        ).flat()
      : [],
  );
  return [...passed, ...stored];
}

export function sequenceOf(chain: Chain, allLaunches: Launch[], trace: Trace): Sequence {
  const launches = chain.steps.filter(isLaunch);
  const kernels = new Set(launches.map(({ kernel }) => kernel));
  // One allocation may hold several arrays, or be worked through in chunks: each ends where the next one starts.
  const starts = allLaunches
    .filter(({ kernel }) => kernels.has(kernel))
    .flatMap(({ touches }) => touches.filter(({ offset }) => offset > 0));
  const buffers: SequenceBuffer[] = [];

  const bufferFor = (touch: Omit<Touch, 'at'>, step: number, kernel: Kernel | null): number => {
    const { allocation, offset, type, read, written } = touch;
    // An array passed as both operands gets different data in each, as if it were two.
    const isTwin = (known: SequenceBuffer): boolean => step === 0 && !written && known.role === 'input';
    let buffer = buffers.find((known) => known.allocation === allocation && known.offset === offset && !isTwin(known));
    if (!buffer) {
      const { bytes = 0, name = null } = trace.allocations.get(allocation) ?? {};
      const end = starts.reduce(
        (least, start) =>
          start.allocation === allocation && start.offset > offset ? Math.min(least, start.offset) : least,
        bytes,
      );
      const range = chain.readBack.get(allocation);
      const symbol =
        name !== null && kernel?.buffers.has(name) && offset === 0 ? { module: kernel.module, name } : null;
      buffer = {
        ...{ allocation, offset, bytes: Math.max(end - offset, 0), type, symbol, writers: [], users: [] },
        prior: priorOf(touch.history, offset, end, trace.opaque || name !== null),
        role: read ? (written ? 'accumulator' : 'input') : 'output',
        readBack:
          range && range.from < end && range.to > offset
            ? { from: Math.max(range.from - offset, 0), to: Math.min(range.to, end) - offset }
            : null,
      };
      buffers.push(buffer);
    }
    // The same array given as both input and output.
    const otherUse = buffer.role === 'input' ? written : read;
    if (buffer.users[0] === step && otherUse) buffer.role = 'accumulator';
    buffer.users.push(step);
    if (written) buffer.writers.push(step);
    return buffers.indexOf(buffer);
  };

  const steps = chain.steps.map((step, i): TrialLaunch | TrialCopy => {
    if (!isLaunch(step)) {
      const end = (
        address: { allocation: number; offset: number } | null,
        written: boolean,
        type: ElementType,
      ): Address => ({
        buffer: bufferFor(
          {
            allocation: address?.allocation ?? -1,
            offset: address?.offset ?? 0,
            read: !written,
            written,
            type,
            history: [],
          },
          i,
          null,
        ),
        offset: 0,
      });
      const from = end(step.from, false, 'u8');
      const to = end(step.to, true, buffers[from.buffer]?.type ?? 'u8');
      return { kind: 'copy', from, to, bytes: step.bytes };
    }
    const { call, kernel, touches, strays } = step;
    const pointers = touches.flatMap((touch) => {
      const buffer = bufferFor(touch, i, kernel);
      return touch.at === null ? [] : [{ at: touch.at, buffer, offset: 0 }];
    });
    // A host pointer cannot be replayed. A buffer like its neighbours in its place still shows what the kernel is for.
    for (const at of strays) {
      const use = kernel.buffers.get(at) ?? { read: true, written: false, type: 'f32' };
      const buffer = bufferFor({ ...use, allocation: -1 - at, offset: 0, history: [] }, i, kernel);
      const bytes = Math.max(...buffers.map((other) => other.bytes), 4096);
      Object.assign(buffers[buffer] ?? {}, { allocation: null, bytes, prior: priorOf([], 0, bytes, true) });
      pointers.push({ at, buffer, offset: 0 });
    }
    const { grid, block, sharedBytes, cooperative } = call;
    return {
      ...{
        kind: 'launch',
        module: kernel.module,
        symbol: kernel.symbol,
        grid,
        block,
        sharedBytes,
        cooperative,
        pointers,
      },
      parameters: Buffer.from(call.parameters, 'hex'),
      parameterOffsets: kernel.parameters.map(({ offset }) => offset),
    };
  });

  const anyLarge = buffers.some((buffer) => buffer.role !== 'output' && !isSmall(buffer));
  for (const buffer of buffers) {
    if (buffer.role === 'input' && isSmall(buffer) && (anyLarge || countOf(buffer) === 1)) buffer.role = 'setting';
  }
  settleRoles(buffers);
  const scalars = scalarsOf(
    steps,
    chain.steps.map((step) => (isLaunch(step) ? step.kernel : null)),
    buffers,
  );
  const [first] = chain.steps;
  for (const buffer of buffers.filter(({ role, prior }) => role === 'accumulator' && prior.by === 'device'))
    buffer.isNotReset = findsOldResult(first, buffer, allLaunches, trace);
  const again = allLaunches.find(
    ({ kernel, index }) => kernel === first.kernel && index > (launches.at(-1)?.index ?? 0),
  );
  const carried = buffers.flatMap(({ allocation, role }, index) => {
    const touch = again?.touches.find((other) => other.allocation === allocation);
    return role === 'accumulator' && touch?.history.at(-1)?.by === 'device' ? [index] : [];
  });
  return { first, launches, steps, buffers, scalars, carried, inChunks: chain.inChunks ?? false };
}

export function shapeOf({ buffers, scalars, first, steps }: Sequence): Shape {
  const { grid, block } = steps[0]?.kind === 'launch' ? steps[0] : first.call;
  const operands = buffers.map((buffer, index): Operand => {
    const { from, to } = buffer.readBack ?? { from: 0, to: buffer.bytes };
    const width = bytesOf(buffer.type);
    return {
      buffer: index,
      type: buffer.type,
      count: countOf(buffer),
      readBack: { from: Math.floor(from / width), to: Math.floor(to / width) },
    };
  });
  const where = (test: (buffer: SequenceBuffer) => boolean): Operand[] =>
    operands.filter((_, i) => buffers[i] && test(buffers[i]));
  const isLast = ({ writers }: SequenceBuffer): boolean => writers.includes(steps.length - 1);
  // What the host reads is the result; any other buffer that gets written is scratch space.
  const seen = where((buffer) => isLast(buffer) && buffer.readBack !== null);
  const values = (floats: boolean): number[] =>
    scalars.filter(({ type }) => isFloat(type) === floats).map(({ value }) => value);
  return {
    inputs: where(({ role }) => role === 'input').slice(0, 6),
    outputs: (seen.length > 0 ? seen : where(isLast))
      .filter(({ count }) => count > 0)
      .sort((a, b) => a.count - b.count)
      .slice(0, 4),
    integers: values(false).slice(0, 16),
    reals: values(true),
    blocks: volume(grid),
    threadsPerBlock: volume(block),
    isPlanar: grid[1] > 1 || block[1] > 1,
  };
}
