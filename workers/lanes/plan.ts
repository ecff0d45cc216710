import { z } from 'zod';
import type { Output } from '../../core/tasks/reference/compare.ts';
import { literalReader, readerOf } from '../../core/tasks/reference/data.ts';
import { bytesOf, decoders } from '../../core/tasks/reference/element.ts';
import type { DeviceModule } from '../programs/built.ts';
import type { Pattern, Replayed, Trial, TrialBuffer, TrialCopy, TrialLaunch } from './lane.ts';

type Token = string | number;
/** Gives one of the files that a replayer wrote, or null if it did not get that far. */
type FileReader = (name: string) => Promise<Buffer | null>;
type PathOf = (module: DeviceModule) => string;

const pageBytes = 4096;
const counted = (items: Token[][]): Token[] => [items.length, ...items.flat()];

/** The parts of a buffer that come back: its sampled elements, all of it, or else both ends and evenly spaced pages between. */
function windowsOf({ bytes, returnBytes, sampled, type }: TrialBuffer): { offset: number; bytes: number }[] {
  if (sampled) return sampled.map((index) => ({ offset: index * bytesOf(type), bytes: bytesOf(type) }));
  if (returnBytes === 0 || bytes === 0) return [];
  if (bytes <= returnBytes) return [{ offset: 0, bytes }];
  const end = Math.floor(returnBytes / 4 / pageBytes) * pageBytes;
  const tail = Math.ceil((bytes - end) / pageBytes) * pageBytes;
  const pages = (2 * end) / pageBytes;
  const between = Array.from({ length: pages }, (_, i) => ({
    offset: end + Math.floor((i * (tail - end)) / pageBytes / pages) * pageBytes,
    bytes: pageBytes,
  }));
  return [{ offset: 0, bytes: end }, ...between, { offset: tail, bytes: bytes - tail }];
}

/** The three numbers that plan.h reads for every kind of pattern. Their meaning depends on the kind. */
function patternNumbers(pattern: Pattern): Token[] {
  if (pattern.kind === 'cycle') return [pattern.period, 0, pattern.first];
  if ('value' in pattern) return [0, pattern.value, 0];
  const range = 'range' in pattern ? pattern.range : 0;
  return ['seed' in pattern ? pattern.seed : 0, range, 'first' in pattern ? pattern.first : 0];
}

function bufferTokens(buffer: TrialBuffer, pathOf: PathOf): Token[] {
  const { pattern, symbol } = buffer;
  return [
    buffer.type,
    buffer.bytes,
    buffer.padBytes,
    ...(symbol ? [pathOf(symbol.module), symbol.name] : ['-', '-']),
    pattern.kind,
    ...patternNumbers(pattern),
    `x${'hex' in pattern ? pattern.hex : ''}`,
    buffer.filledBytes,
    buffer.restByte ?? -1,
    ...counted(windowsOf(buffer).map(({ offset, bytes }) => [offset, bytes])),
  ];
}

function stepTokens(step: TrialLaunch | TrialCopy, pathOf: PathOf): Token[] {
  if (step.kind === 'copy') {
    // A copy is written as a launch with no kernel, whose shared-memory size is the number of bytes to copy.
    const ends = [step.to, step.from].map(({ buffer, offset }) => [0, buffer, offset]);
    return ['-', '-', 0, 0, 0, 0, 0, 0, step.bytes, 0, 'x', 0, ...counted(ends)];
  }
  return [
    pathOf(step.module),
    step.symbol,
    ...step.grid,
    ...(step.isBlockImplied ? [1, 1, 1] : step.block),
    step.sharedBytes,
    Number(step.cooperative),
    `x${step.parameters.toString('hex')}`,
    ...counted(step.parameterOffsets.map((offset) => [offset])),
    ...counted(step.pointers.map(({ at, buffer, offset }) => [at, buffer, offset])),
  ];
}

/** The text that the replayer's plan.h reads. A trial's id is its position. */
export function writePlan(trials: Trial[], timeoutMs: number, pathOf: PathOf): string {
  const lines = trials.map((trial, id) => [
    id,
    Math.ceil(timeoutMs),
    Number(trial.maySample ?? false),
    ...counted(trial.buffers.map((buffer) => bufferTokens(buffer, pathOf))),
    ...counted(trial.steps.map((step) => stepTokens(step, pathOf))),
  ]);
  return `${trials.length}\n${lines.map((tokens) => `${tokens.join(' ')}\n`).join('')}`;
}

const statisticsSchema = z.object({ buffer: z.int(), changed: z.int(), firstUnchanged: z.int(), lastChanged: z.int() });
const reportSchema = z.object({
  status: z.enum(['ok', 'crashed', 'timeout', 'launch-failed', 'not-run', 'too-large']),
  error: z.string().max(2000),
  outputs: z.array(statisticsSchema),
  partial: z.boolean().default(false),
  gpuSeconds: z.number().nonnegative().optional(),
});

/** The value that an element had before the trial. */
function initialValues({ pattern, type, filledBytes, restByte }: TrialBuffer): (index: number) => number {
  const width = bytesOf(type);
  const decode = (bytes: Uint8Array): number => decoders[type](new DataView(bytes.buffer), 0);
  const rest = decode(new Uint8Array(8).fill(restByte ?? 0));
  const repeated = pattern.kind === 'byte' ? decode(new Uint8Array(8).fill(pattern.value)) : 0;
  let filled = (_index: number): number => repeated;
  if (pattern.kind === 'literal') filled = literalReader(pattern.hex, type);
  else if (pattern.kind !== 'byte') filled = readerOf(pattern, type);
  return (index) => ((index + 1) * width <= filledBytes ? filled(index) : rest);
}

function outputOf(
  buffer: TrialBuffer,
  data: Buffer,
  statistics: z.infer<typeof statisticsSchema>,
  partial: boolean,
): Output {
  const width = bytesOf(buffer.type);
  const view = new DataView(data.buffer, data.byteOffset, data.length);
  let start = 0;
  const ranges = windowsOf(buffer).map(({ offset, bytes }) => {
    start += bytes;
    return { from: offset / width, to: Math.floor((offset + bytes) / width), start: start - bytes };
  });
  if (start !== data.length)
    throw new Error(`The replayer returned ${data.length} bytes of an output instead of ${start}.`);
  let current = ranges[0];
  const at = (index: number): number => {
    if (!current || index < current.from || index >= current.to)
      current = ranges.find(({ from, to }) => from <= index && index < to);
    return current ? decoders[buffer.type](view, current.start + (index - current.from) * width) : Number.NaN;
  };
  const before = initialValues(buffer);
  // Arithmetic makes NaNs of its own, which must not pass for the all-ones one that poisons a buffer.
  const untouched = (index: number): boolean => {
    const value = at(index);
    if (!Number.isNaN(value) || !current) return value === before(index);
    const offset = current.start + (index - current.from) * width;
    return buffer.poisoned && data.subarray(offset, offset + width).every((byte) => byte === 0xff);
  };
  return { ...statistics, ranges, at, untouched, poisoned: buffer.poisoned, partial };
}

/**
 * Reads what the replayer's report.h wrote about a trial. `json` is the whole report, for a lane whose replayer adds
 * fields to it.
 */
async function readTrial(
  fileNamed: FileReader,
  id: number,
  trial: Trial,
): Promise<(Replayed & { json: unknown }) | null> {
  const text = await fileNamed(`${id}.json`);
  if (!text?.length) return null;
  const json: unknown = JSON.parse(text.toString());
  const { status, error, outputs, partial, gpuSeconds } = reportSchema.parse(json);
  const read = new Map<number, Output>();
  for (const statistics of outputs) {
    const buffer = trial.buffers[statistics.buffer];
    const data = await fileNamed(`${id}.${statistics.buffer}.bin`);
    if (buffer && data) read.set(statistics.buffer, outputOf(buffer, data, statistics, partial));
  }
  return { status, error, outputs: read, gpuSeconds, json };
}

/** One result for each trial that the replayer got through, from the first. */
export async function readReplayed(fileNamed: FileReader, trials: Trial[]): Promise<(Replayed & { json: unknown })[]> {
  const results = [];
  for (const [id, trial] of trials.entries()) {
    const result = await readTrial(fileNamed, id, trial);
    if (!result) break;
    results.push(result);
  }
  return results;
}
