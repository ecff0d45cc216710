import { describe, expect, it } from 'vitest';
import { capturedProgram } from '../../../test/support/captured-programs.ts';
import type { Observation } from '../observe/observe.ts';
import type { Site } from '../observe/trace.ts';
import { hostFacts, timesWithEvents } from './host-facts.ts';

interface Changes {
  edit?(trace: string): string;
  /** The outcome of failing each site. By default the program reacts. */
  reacts?(site: Site): boolean | null;
  observed?: Partial<Observation>;
  kernel?: number;
}

function judge(program: string, { edit, reacts = () => true, observed, kernel = 0 }: Changes = {}) {
  const { observation, trace, launches, kernels } = capturedProgram(program, edit);
  const errorChecks = new Map([...trace.sites].map(([id, site]) => [id, reacts(site)]));
  const evidence = { observation: { ...observation, ...observed }, launches, errorChecks };
  return hostFacts(evidence, kernels.slice(kernel, kernel + 1));
}

it.each([0, 1])("finds no fault in the model's calls for kernel %i", (kernel) => {
  expect(judge('model-vectors', { kernel })).toEqual({ facts: [], doubts: [] });
});

describe('leaks', () => {
  it('are placed at the allocation', () => {
    expect(judge('flawed-dot-product').facts).toEqual([
      { code: 'device-leak', file: 'src/punto.cu', line: 34, values: { bytes: 4_000_012 } },
    ]);
  });

  it('are charged only to the task that uses the memory', () => {
    const edit = (trace: string) => trace.replace(/^.*"op":"free".*"allocation":3.*\n/m, '');
    expect(judge('model-vectors', { edit, kernel: 0 }).facts).toEqual([]);
    expect(judge('model-vectors', { edit, kernel: 1 }).facts).toMatchObject([{ values: { bytes: 4 } }]);
  });

  it('are not charged to a program that crashed before it could free', () => {
    expect(judge('broken-dot-product').facts).toMatchObject([
      { code: 'host-crash', file: 'src/punto.cu', line: 44, values: { signal: 'SIGSEGV' } },
    ]);
  });

  it.each<[string, Changes]>([
    ['was stopped', { observed: { ending: { kind: 'stopped', by: 'time' } } }],
    ['left an incomplete trace', { edit: (trace) => `${trace}{"op":"fr` }],
  ])('are left in doubt when the program %s', (_, changes) => {
    expect(judge('flawed-dot-product', changes)).toMatchObject({
      facts: [],
      doubts: [{ criterion: 'memory', undecided: true }],
    });
  });
});

describe('error checks', () => {
  it('lists every line of a program that checks nothing', () => {
    const { facts } = judge('print-only-vector-add', { reacts: () => false });
    expect(facts).toMatchObject(
      [27, 28, 29, 30, 33, 36, 39, 40, 41, 42].map((line) => ({ code: 'unchecked-call', variant: 'none', line })),
    );
  });

  it('names only the unchecked call of a program that checks the others', () => {
    expect(judge('flawed-vector-add', { reacts: ({ call }) => call !== '<<<>>>' }).facts).toMatchObject([
      { code: 'unchecked-call', variant: 'some', line: 29, values: { call: '<<<>>>' } },
    ]);
  });

  it('has a doubt, and no finding, about a call that could not be tried', () => {
    const reacts = ({ call }: Site) => (call === 'cudaFree' ? null : true);
    expect(judge('flawed-vector-add', { reacts })).toMatchObject({ facts: [], doubts: [{ undecided: true }] });
    expect(judge('flawed-dot-product', { reacts }).doubts).toMatchObject([{ undecided: false }]);
  });
});

describe('invalid pointers', () => {
  it('include a copy that the runtime refused', () => {
    const edit = (trace: string) =>
      trace.replace(/("op":"copy".*)"code":0/, '$1"code":1,"error":"cudaErrorInvalidValue"');
    expect(judge('flawed-vector-add', { edit }).facts).toMatchObject([
      { code: 'invalid-pointer', line: 21, values: { call: 'cudaMemcpy', error: 'cudaErrorInvalidValue' } },
    ]);
  });

  it('include an argument that is no device memory, unless a library may have allocated it', () => {
    const edit = (trace: string) => trace.replace('{"at":8,"allocation":1,"offset":0},', '');
    expect(judge('flawed-vector-add', { edit }).facts).toMatchObject([
      { code: 'invalid-pointer', variant: 'argument', line: 29, values: { position: 2 } },
    ]);
    expect(judge('flawed-vector-add', { edit: (trace) => `{"op":"library"}\n${edit(trace)}` }).facts).toEqual([]);
  });
});

it('counts event timing only where the events bracket a launch and their time is asked for', () => {
  const { trace } = capturedProgram('flawed-vector-add');
  const without = (op: string) => trace.calls.filter((call) => call.op !== op);
  const launchedFirst = [...trace.calls.filter(({ op }) => op === 'launch'), ...without('launch')];
  expect(timesWithEvents(trace)).toBe(true);
  expect(timesWithEvents({ ...trace, calls: without('elapsed') })).toBe(false);
  expect(timesWithEvents({ ...trace, calls: launchedFirst })).toBe(false);
  expect(timesWithEvents(capturedProgram('print-only-vector-add').trace)).toBe(false);
});
