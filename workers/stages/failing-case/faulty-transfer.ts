import type { Fact } from '../../../core/evidence/evidence.ts';
import { bytesOf } from '../../../core/tasks/reference/element.ts';
import type { Reading } from '../../../core/tasks/reference/task.ts';
import { copiesOf } from '../host-code/delivery.ts';
import type { Trace } from '../observe/trace.ts';
import type { Sequence } from '../recognise/sequence.ts';

/** How the host moved one of a kernel's arrays, where that is the fault. Sizes are in elements. */
export interface FaultyTransfer {
  buffer: number;
  direction: 'upload' | 'fetch';
  /** What was copied: rows that lie side by side on the host, and `pitch` apart on the device. */
  rows: number;
  width: number;
  pitch: number;
  /** The host's rows, where the kernel takes them to be padded. */
  layout?: { columns: number; pitch: number } | undefined;
  /** Nothing makes the kernel wait for the upload. */
  isUnawaited?: boolean;
}

/** Null for a finding that no transfer can reproduce. */
export function faultyTransferOf(
  { variant, values }: Fact,
  { buffers }: Sequence,
  reading: Reading,
  trace: Trace,
): FaultyTransfer | null {
  const isAboutReader = String(values.call).endsWith('<<<>>>');
  const isLateInput = variant === 'unordered' && isAboutReader;
  const named = values.array === undefined ? undefined : Number(values.array) - 1;
  const index = named ?? (isLateInput ? reading.data[0]?.buffer : reading.output.buffer) ?? -1;
  const buffer = buffers[index];
  if (!buffer) return null;
  const isUpload = variant === 'uninitialised-input' || isLateInput || index !== reading.output.buffer;
  const transfer = { buffer: index, direction: isUpload ? 'upload' : 'fetch' } as const;
  const elementsIn = (bytes: number): number => Math.floor(bytes / bytesOf(buffer.type));
  const oneRow = (bytes: number) => ({ rows: 1, width: elementsIn(bytes), pitch: elementsIn(bytes) });

  if (variant === 'short-copy' || variant === 'uninitialised-input')
    return { ...transfer, ...oneRow(Number(values.bytes)) };
  if (variant === 'not-fetched') return { ...transfer, ...oneRow(0) };
  // A result that is fetched too soon gets no case, because we know of none that is sure to lose that race on a GPU.
  if (isLateInput) return { ...transfer, ...oneRow(buffer.bytes), isUnawaited: true };

  const [copy] = copiesOf(buffer, isUpload ? 'to' : 'from', trace.calls);
  const operand = [...reading.data, reading.output].find((one) => one.buffer === index);
  if (!variant?.startsWith('pitch-ignored') || !copy || !operand) return null;
  const layout = reading.rowsOf?.(operand);
  if (!copy.rows) return { ...transfer, ...oneRow(copy.bytes), layout };
  const { count, width, toPitch, fromPitch } = copy.rows;
  return {
    ...transfer,
    rows: count,
    width: elementsIn(width),
    pitch: elementsIn(isUpload ? toPitch : fromPitch),
    layout,
  };
}

/** The element of the kernel's array that a host's element is meant to be. */
export const meantIndex = ({ layout }: FaultyTransfer, hostIndex: number): number =>
  layout ? Math.floor(hostIndex / layout.columns) * layout.pitch + (hostIndex % layout.columns) : hostIndex;

export const hostIndexOf = ({ layout }: FaultyTransfer, meant: number): number =>
  layout ? Math.floor(meant / layout.pitch) * layout.columns + (meant % layout.pitch) : meant;

/** The device's element that a fetch puts in a host's element. Null if it puts none there. */
export function fetchedFrom({ rows, width, pitch }: FaultyTransfer, hostIndex: number): number | null {
  if (hostIndex >= rows * width) return null;
  return Math.floor(hostIndex / width) * pitch + (hostIndex % width);
}

/** The host's element that an upload puts in a device's element. Null if it puts none there in time. */
export function uploadedFrom({ rows, width, pitch, isUnawaited }: FaultyTransfer, deviceIndex: number): number | null {
  if (isUnawaited || deviceIndex >= rows * pitch || deviceIndex % pitch >= width) return null;
  return Math.floor(deviceIndex / pitch) * width + (deviceIndex % pitch);
}
