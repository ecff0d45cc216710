import type { Fact } from '../../../core/evidence/evidence.ts';
import { bytesOf } from '../../../core/tasks/reference/element.ts';
import type { Data, ElementsResult, Reading } from '../../../core/tasks/reference/task.ts';
import type { Trial } from '../../lanes/lane.ts';
import type { Observation } from '../observe/observe.ts';
import type { Binding } from '../recognise/binding.ts';
import { countOf } from '../recognise/sequence.ts';
import { prepare } from '../recognise/trial.ts';
import {
  arrayLines,
  arrayName,
  type CheckedPart,
  caseSource,
  checkLine,
  isPlainPath,
  stepLine,
  typeNames,
} from './case-source.ts';
import {
  type FaultyTransfer,
  faultyTransferOf,
  fetchedFrom,
  hostIndexOf,
  meantIndex,
  uploadedFrom,
} from './faulty-transfer.ts';

/** No case is made for a longer sum, because its reference takes seconds to compute. */
const mostTerms = 2 ** 25;
const samples = 200;

/** What the host ends up with, as a change to the reference's input or to where its elements go. */
interface Effect {
  input: Data;
  /** The element of the result that the host finds in place of this one. Null is a zero. */
  sourceOf(index: number): number | null;
}

function effectOf(transfer: FaultyTransfer, data: Data): Effect {
  if (transfer.direction === 'fetch')
    return { input: data, sourceOf: (index) => fetchedFrom(transfer, hostIndexOf(transfer, index)) };
  const reader: Data['reader'] = (operand) => {
    const meant = data.reader(operand);
    if (operand.buffer !== transfer.buffer) return meant;
    return (index) => {
      const hostIndex = uploadedFrom(transfer, index);
      return hostIndex === null ? 0 : meant(meantIndex(transfer, hostIndex));
    };
  };
  return { input: { reader, once: (_, compute) => compute() }, sourceOf: (index) => index };
}

function firstDifference(result: ElementsResult, data: Data, { input, sourceOf }: Effect) {
  const expectedAt = result.expected(data);
  const actualAt = result.expected(input);
  const last = result.count - 1;
  const spread = Array.from({ length: samples }, (_, i) => Math.round((i * last) / (samples - 1)));
  for (const index of new Set(spread)) {
    const expected = result.isPadding?.(index) ? undefined : expectedAt(index)?.value;
    const source = sourceOf(index);
    const isWritten = source !== null && source <= last && !result.isPadding?.(source);
    const actual = (isWritten && actualAt(source)?.value) || 0;
    if (expected !== undefined && Math.abs(actual - expected) > 1e-3 * Math.abs(expected)) return { index, expected };
  }
  return undefined;
}

/** A part of the result that the fault spoils. */
function partToCheck(
  { probe }: Binding,
  reading: Reading,
  transfer: FaultyTransfer,
  data: Data,
): CheckedPart | undefined {
  const { result, work, call } = reading.at(reading.sizes);
  // A pack's reference would have to run again, and by now the examination has ended.
  if (call) return undefined;
  if (work > mostTerms && (result.kind === 'total' || result.cumulative)) return undefined;
  if (result.kind === 'total') {
    const { from, to, stride } = result.slots;
    const end = Math.min(to, Math.max(probe.written ?? 0, from + 1));
    return { label: 'total(result)', from, to: end, step: stride, expected: result.expected(data).value };
  }
  const difference = firstDifference(result, data, effectOf(transfer, data));
  if (!difference) return undefined;
  const at = transfer.direction === 'fetch' ? hostIndexOf(transfer, difference.index) : difference.index;
  return { label: `result[${at}]`, from: at, to: at + 1, step: 1, expected: difference.expected };
}

/** A stream that is kept busy for a while, so that what does not wait for it is sure to come first. */
const lateStream = [
  'cudaStream_t late;',
  'cudaStreamCreateWithFlags(&late, cudaStreamNonBlocking);',
  'cudaLaunchHostFunc(late, [](void*) { caseSleep(); }, nullptr);',
];

function copyLine(transfer: FaultyTransfer, elementBytes: number): string {
  const { buffer, direction, rows, width, pitch, isUnawaited } = transfer;
  const rowBytes = width * elementBytes;
  const pitchBytes = pitch * elementBytes;
  const device = arrayName(buffer);
  if (rows > 1) {
    const ends = [`host.data(), ${rowBytes}`, `${device}, ${pitchBytes}`];
    const [to, from] = direction === 'fetch' ? ends : ends.toReversed();
    return `cudaMemcpy2D(${to}, ${from}, ${rowBytes}, ${rows}, cudaMemcpyDefault);`;
  }
  if (direction === 'fetch') return `cudaMemcpy(host.data(), ${device}, ${rowBytes}, cudaMemcpyDefault);`;
  return isUnawaited
    ? `cudaMemcpyAsync(${device}, host.data(), ${rowBytes}, cudaMemcpyDefault, late);`
    : `cudaMemcpy(${device}, host.data(), ${rowBytes}, cudaMemcpyDefault);`;
}

function bodyOf(binding: Binding, trial: Trial, transfer: FaultyTransfer, mark: string): string[] | undefined {
  const buffer = trial.buffers[transfer.buffer];
  if (!buffer) return undefined;
  const kernels = binding.sequence.launches.map(({ kernel }) => kernel);
  const { layout, isUnawaited, direction } = transfer;
  const type = typeNames[buffer.type];
  const copy = `${copyLine(transfer, bytesOf(buffer.type))}${mark}`;
  const launches = trial.steps.map((step) => stepLine(step, kernels));
  if (direction === 'fetch') {
    return [...trial.buffers.flatMap(arrayLines), `std::vector<${type}> host(${countOf(buffer)});`, ...launches, copy];
  }
  if (buffer.pattern.kind !== 'cycle') return undefined;
  const meant = layout ? `(i / ${layout.columns} * ${layout.pitch} + i % ${layout.columns})` : 'i';
  const formula = `${meant} % ${buffer.pattern.period} + ${buffer.pattern.first}`;
  return [
    // By default a kernel is loaded at its first launch, which waits for every stream and would hide the race.
    ...(isUnawaited ? ['setenv("CUDA_MODULE_LOADING", "EAGER", 1);'] : []),
    // The array at fault is only declared here.
    ...trial.buffers.flatMap((one, index) => arrayLines(one, index).slice(0, one === buffer ? 1 : undefined)),
    `auto host = caseHost<${type}>(${countOf(buffer)}, [](size_t i) { return ${formula}; });`,
    ...(isUnawaited ? ['cudaHostRegister(host.data(), host.size() * sizeof host[0], 0);', ...lateStream] : []),
    copy,
    ...launches,
  ];
}

/**
 * A program that runs a right kernel on a simple input, and makes the faulty transfer as the student's host code did.
 */
export function hostCase(fault: Fact, binding: Binding, { trace, program }: Observation): string | undefined {
  const { reading, sequence } = binding;
  const transfer = reading && faultyTransferOf(fault, sequence, reading, trace);
  if (!transfer) return undefined;
  const { trial, data } = prepare(sequence, { data: 'cycles' }, '');
  const part = partToCheck(binding, reading, transfer, data);
  const mark = fault.file && isPlainPath(fault.file) ? ` // <- ${fault.file}:${fault.line}` : ' // <-';
  const body = bodyOf(binding, trial, transfer, mark);
  if (!part || !body) return undefined;
  const result = transfer.direction === 'fetch' ? 'host.data()' : arrayName(reading.output.buffer);
  const kernels = sequence.launches.map(({ kernel }) => kernel);
  return caseSource([...body, checkLine(result, part)], kernels, program.sources);
}
