import { nowhere } from '../../core/evidence/evidence.ts';
import { launchesOf } from '../../workers/stages/observe/data-flow.ts';
import type { Kernel } from '../../workers/stages/observe/kernels.ts';
import type { Observation, Run } from '../../workers/stages/observe/observe.ts';
import { parseTrace } from '../../workers/stages/observe/trace.ts';
import { captured } from './captured-tools.ts';

export function capturedOutput(program: string, run: 'observed' | 'corrupted'): Run {
  const path = `programs/${program}/${run}`;
  return { status: Number(captured(`${path}.status`)), output: captured(`${path}.txt`) };
}

/** Every captured program's kernels take `(const float* a, const float* b, float* out, int n)`. */
function vectorKernel(symbol: string): Kernel {
  const pointers = [0, 8, 16];
  return {
    symbol,
    signature: symbol,
    resources: null,
    name: /^_Z\d+(\w+?)PK/.exec(symbol)?.[1] ?? symbol,
    module: { ptx: 'a.ptx', cubin: 'a.cubin', kernels: [] },
    place: nowhere,
    source: null,
    fromLibrary: false,
    parameters: [
      ...pointers.map((offset) => ({ offset, bytes: 8, isPointer: true })),
      { offset: 24, bytes: 4, isPointer: false },
    ],
    numbers: new Map([[24, 'i32']]),
    buffers: new Map(pointers.map((at) => [at, { read: at < 16, written: at === 16, type: 'f32' }])),
    uses: { shared: false, shuffles: false, sharedAtomics: false, volatileShared: false, lowPrecision: false },
    sharedElementBytes: null,
    lines: { globalLoad: nowhere, sharedStore: nowhere },
  };
}

/** A program as it was observed on the H100. `edit` changes the text of its trace first. */
export function capturedProgram(program: string, edit = (trace: string) => trace) {
  const trace = parseTrace(
    edit(captured(`programs/${program}/trace.jsonl`)),
    captured(`programs/${program}/places.txt`),
  );
  const symbols = trace.calls.flatMap((call) => (call.op === 'launch' ? [call.kernel] : []));
  const observation: Observation = {
    program: { path: program, cwd: '.', modules: [] },
    kernels: new Map(symbols.map((symbol) => [symbol, vectorKernel(symbol)])),
    trace,
    run: capturedOutput(program, 'observed'),
    ending: trace.crash ? { kind: 'crashed', signal: 'SIGSEGV' } : { kind: 'exited' },
    awaited: [],
    seconds: 0,
    userSeconds: 0,
    mayTime: true,
    command: { args: [], origin: 'none', at: nowhere },
    gradedElsewhere: [],
    shortfall: null,
    notes: '',
  };
  return { observation, trace, launches: launchesOf(observation), kernels: [...observation.kernels.values()] };
}
