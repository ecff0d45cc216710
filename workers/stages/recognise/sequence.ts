import type { ValueRule } from '../../../core/tasks/reference/data.ts';
import { bytesOf, type ElementType } from '../../../core/tasks/reference/element.ts';
import type { Operand } from '../../../core/tasks/reference/task.ts';
import type { TrialBuffer, TrialCopy, TrialLaunch } from '../../lanes/lane.ts';
import type { Launch, Write } from '../observe/data-flow.ts';
import type { Kernel } from '../observe/kernels.ts';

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
  /** The contents, if the buffer is small. */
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
  /** The positions of the steps that write the buffer, and of those that use it at all. */
  writers: number[];
  users: number[];
  readBack: { from: number; to: number } | null;
  /** An accumulator that still holds an earlier kernel's result. */
  isNotReset?: boolean;
  /** For an input, what the task that it is read as asks of its data. */
  rule?: ValueRule | undefined;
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
  /** The length of the input, where the program's own was too much for the lane. */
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

/** What had been written to a buffer's allocation when the sequence first used it, oldest first. */
export function historyOf({ launches }: Sequence, { allocation }: SequenceBuffer): readonly Write[] {
  return launches.flatMap(({ touches }) => touches).find((touch) => touch.allocation === allocation)?.history ?? [];
}
