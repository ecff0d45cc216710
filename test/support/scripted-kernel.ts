// A kernel written in JavaScript, with a trace of its launch and an executor that runs it, to test recognition with no nvcc.

import { nowhere } from '../../core/evidence/evidence.ts';
import { readerOf } from '../../core/tasks/reference/data.ts';
import { engineTasks } from '../../core/tasks/tasks.ts';
import { launchesOf } from '../../workers/stages/observe/data-flow.ts';
import { parseTrace } from '../../workers/stages/observe/trace.ts';
import { recognise } from '../../workers/stages/recognise/recognise.ts';

const arrays = { f32: Float32Array, f64: Float64Array, i32: Int32Array };
const words = { f32: Uint32Array, f64: BigUint64Array, i32: Uint32Array };

export interface ScriptedKernel {
  name: string;
  type: keyof typeof arrays;
  /** In the order of the kernel's own. An array has a `length`, and an integer a `value`. */
  parameters: { name: string; length?: number; isOutput?: boolean; value?: number }[];
  grid: number[];
  block: number[];
  run(named: Record<string, number & Float64Array>): void;
}

function traceOf({ name, type, parameters, grid, block }: ScriptedKernel) {
  const packed = Buffer.alloc(8 * parameters.length);
  for (const [i, { value }] of parameters.entries()) packed.writeInt32LE(value ?? 0, 8 * i);
  const buffers = parameters.flatMap(({ length, isOutput }, allocation) =>
    length
      ? [{ allocation, offset: 0, at: 8 * allocation, bytes: length * arrays[type].BYTES_PER_ELEMENT, isOutput }]
      : [],
  );
  const data = { distinct: 500, zero: false };
  const calls = [
    ...buffers.map((buffer) => ({ ...buffer, op: 'allocate', kind: 'device', refused: false })),
    ...buffers.filter(({ isOutput }) => !isOutput).map((to) => ({ op: 'copy', to, from: null, bytes: to.bytes, data })),
    { op: 'launch', kernel: name, grid, block, sharedBytes: 0, parameters: packed.toString('hex'), pointers: buffers },
    ...buffers.filter(({ isOutput }) => isOutput).map((from) => ({ op: 'copy', to: null, from, bytes: from.bytes })),
  ];
  return parseTrace(
    calls.map((call, site) => JSON.stringify({ ...call, site, occurrence: 0, code: 0 })).join('\n'),
    '',
  );
}

function filled({ type, bytes, pattern, filledBytes }) {
  const array = new arrays[type](new ArrayBuffer(bytes));
  if (pattern.kind === 'byte') new Uint8Array(array.buffer).fill(pattern.value);
  else
    array.set(
      array.map(
        (
          (read) => (_, i) =>
            read(i)
        )(readerOf(pattern, type, filledBytes / array.BYTES_PER_ELEMENT)),
      ),
    );
  return array;
}

function replay(kernel: ScriptedKernel, { buffers, steps: [step] }) {
  const memory = buffers.map(filled);
  const argumentAt = (at) =>
    memory[step.pointers.find((one) => one.at === at)?.buffer] ?? step.parameters.readInt32LE(at);
  kernel.run(Object.fromEntries(kernel.parameters.map(({ name }, i) => [name, argumentAt(8 * i)])));
  const outputs = buffers.map((buffer, index) => {
    const before = new words[kernel.type](filled(buffer).buffer);
    const isChanged = Array.from(new words[kernel.type](memory[index].buffer), (word, i) => word !== before[i]);
    const output = {
      ranges: [{ from: 0, to: isChanged.length }],
      at: (i) => memory[index][i],
      untouched: (i) => !isChanged[i],
      poisoned: buffer.poisoned,
      changed: isChanged.filter(Boolean).length,
      firstUnchanged: isChanged.indexOf(false),
      lastChanged: isChanged.lastIndexOf(true),
      partial: false,
    };
    return [index, output];
  });
  return { status: 'ok', error: '', outputs: new Map(outputs) };
}

export function recogniseScripted(scripted: ScriptedKernel, seed: string, tasks = engineTasks) {
  const { name, type } = scripted;
  const parameters = scripted.parameters.map((one, i) => ({
    ...one,
    offset: 8 * i,
    bytes: 8,
    isPointer: Boolean(one.length),
  }));
  const pointers = parameters.filter(({ isPointer }) => isPointer);
  const kernel = {
    name,
    symbol: name,
    place: nowhere,
    parameters,
    numbers: new Map(parameters.filter(({ isPointer }) => !isPointer).map(({ offset }) => [offset, 'i32'])),
    buffers: new Map(
      pointers.map(({ offset, isOutput = false }) => [offset, { read: !isOutput, written: isOutput, type }]),
    ),
    uses: {},
    literals: [],
  };
  const trace = traceOf(scripted);
  const launches = launchesOf({ trace, kernels: new Map([[name, kernel]]) });
  const launched = { trace, launches, run: { status: 0, output: '' }, shortfall: null, gradedElsewhere: [] };
  const executor = { replay: async (trials) => trials.map((trial) => replay(scripted, trial)) };
  return recognise([launched], { hints: { tasks: {} }, tasks, executor, seed });
}
