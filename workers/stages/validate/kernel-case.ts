import type { Reading } from '../../../core/tasks/reference/task.ts';
import {
  arrayLines,
  arrayName,
  type CheckedPart,
  caseSource,
  checkLine,
  stepLine,
} from '../failing-case/case-source.ts';
import type { Checked } from './checks.ts';

function partToCheck({ sizes, probe }: Checked, reading: Reading, index: number): CheckedPart | undefined {
  const { result } = reading.at(sizes);
  const output = probe.replayed.outputs.get(reading.output.buffer);
  if (!output) return undefined;
  const array = arrayName(reading.output.buffer);
  if (result.kind === 'elements') {
    const expected = result.expected(probe.prepared.data)(index)?.value;
    return expected === undefined
      ? undefined
      : { label: `${array}[${index}]`, from: index, to: index + 1, step: 1, expected };
  }
  const { from, to, stride } = result.slots;
  // An input that is summed in place still holds data beyond the partial sums.
  const end = reading.data.includes(reading.output) ? Math.min(to, Math.max(output.lastChanged, from) + 1) : to;
  const expected = result.expected(probe.prepared.data).value;
  return { label: `total(${array})`, from, to: end, step: stride, expected, finish: result.finish };
}

/** A program that repeats a failed trial on the student's own source, and checks element `index`. */
export function kernelCase(failed: Checked, index: number, sources: string[]): string | undefined {
  const kernels = failed.binding.sequence.launches.map(({ kernel }) => kernel);
  const trial = failed.probe.prepared.trial;
  const reading = failed.comparison?.part ?? failed.reading;
  const part = partToCheck(failed, reading, index);
  if (!part) return undefined;
  const body = [
    ...trial.buffers.flatMap(arrayLines),
    ...trial.steps.map((step) => stepLine(step, kernels)),
    checkLine(arrayName(reading.output.buffer), part),
  ];
  return caseSource(body, kernels, sources);
}
