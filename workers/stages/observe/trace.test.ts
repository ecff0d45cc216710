import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { nowhere } from '../../../core/evidence/evidence.ts';
import { capturedProgram } from '../../../test/support/captured-programs.ts';
import { captured } from '../../../test/support/captured-tools.ts';
import { isKernelFault, parseTrace, placeOfCall, traceLimits } from './trace.ts';

const text = captured('programs/flawed-vector-add/trace.jsonl');
const launch = JSON.parse(text.split('\n').find((line) => line.includes('"op":"launch"')) ?? '');
const launchWith = (changes: object) => JSON.stringify({ ...launch, ...changes });

it("reads a program's allocations and its launch, at the student's line", () => {
  const { trace } = capturedProgram('flawed-vector-add');
  expect(trace).toMatchObject({ truncated: false, opaque: false, crash: null });
  expect([...trace.allocations.values()]).toMatchObject(Array(3).fill({ bytes: 2 ** 22, kind: 'device' }));
  const launches = trace.calls.filter(({ op }) => op === 'launch');
  expect(launches).toMatchObject([
    { grid: [4096, 1, 1], block: [256, 1, 1], pointers: [0, 1, 2].map((i) => ({ at: 8 * i, allocation: i })) },
  ]);
  expect(launches.map((call) => placeOfCall(trace, call))).toEqual([{ file: 'src/suma.cu', line: 29 }]);
});

it("passes over the toolkit's headers, and lists a helper before its caller", () => {
  const sites = [...capturedProgram('flawed-vector-add').trace.sites.values()];
  expect(sites[0]).toMatchObject({ call: 'cudaMalloc', place: { file: 'src/suma.cu', line: 19 } });
  const { stack = [] } = sites.find(({ call }) => call === 'cudaEventCreate') ?? {};
  expect(stack.slice(0, 2)).toMatchObject([{ file: 'src/comun.cuh' }, { file: 'src/suma.cu', line: 28 }]);
});

it('places a crash', () => {
  expect(capturedProgram('broken-dot-product').trace.crash?.place).toEqual({ file: 'src/punto.cu', line: 44 });
});

it('keeps what came before a line cut short, and says that the trace is incomplete', () => {
  const trace = parseTrace(text.slice(0, text.indexOf('"parameters"')), '');
  expect(trace.truncated).toBe(true);
  expect(trace.allocations.size).toBe(3);
});

it.each([
  ['a kernel name with a second plan in it', launchWith({ kernel: 'a\n1 0 0' })],
  ['a kernel name that is a path', launchWith({ kernel: '../a' })],
  ['a negative grid', launchWith({ grid: [-1, 1, 1] })],
  ['a grid beyond exact integers', launchWith({ grid: [1e300, 1, 1] })],
  ['parameters that are not hexadecimal', launchWith({ parameters: '00 ff' })],
  ['more parameters than a kernel can take', launchWith({ parameters: '00'.repeat(32_769) })],
  ['a negative offset', launchWith({ pointers: [{ at: 0, allocation: 0, offset: -8 }] })],
  ['a call name that steers a terminal', JSON.stringify({ op: 'site', site: 1, call: '\u001b[2J', frames: [] })],
  ['an unknown event', '{"op":"__proto__"}'],
  ['deep nesting', `${'['.repeat(100_000)}${']'.repeat(100_000)}`],
])('drops %s and reads on', (_, line) => {
  const trace = parseTrace(`${line}\n${launchWith({})}`, '');
  expect(trace.truncated).toBe(true);
  expect(trace.calls).toMatchObject([launch]);
  expect(trace.sites.size).toBe(0);
});

it('stops at the limit on events', () => {
  const trace = parseTrace('{"op":"other","site":1,"occurrence":0,"code":0}\n'.repeat(traceLimits.events + 1), '');
  expect([trace.calls.length, trace.truncated]).toEqual([traceLimits.events, true]);
});

it.each(['/submission/../etc/passwd:1', '/submission-2/a.cu:1', '/submission/a.cu:0', '??:?'])(
  'takes %s for no place in the repository',
  (line) => {
    const trace = parseTrace('{"op":"site","site":1,"call":"cudaFree","frames":[16]}', `0x10\n${line}\n`);
    expect(trace.sites.get(1)).toMatchObject({ place: nowhere, stack: [] });
  },
);

it('loses no more than the line in which a field was replaced', () => {
  const whole = parseTrace(text, '').calls;
  const spoiled = fc.tuple(fc.constantFrom(...Object.keys(launch)), fc.jsonValue());
  fc.assert(
    fc.property(spoiled, ([key, value]) => {
      expect(parseTrace(`${launchWith({ [key]: value })}\n${text}`, '').calls.slice(-whole.length)).toEqual(whole);
    }),
    { seed: 1, numRuns: 200 },
  );
});

it('notes that a library may have worked unseen', () => {
  expect(parseTrace(`{"op":"library"}\n${text}`, '')).toMatchObject({ opaque: true, truncated: false });
});

it("tells a kernel's fault from a refused launch", () => {
  const { calls } = parseTrace([0, 1, 9, 700, 701, 719].map((code) => launchWith({ code })).join('\n'), '');
  expect(calls.filter(isKernelFault).map(({ code }) => code)).toEqual([700, 719]);
});

describe('calls that were recorded at the driver', () => {
  const traceOf = (program: string) => parseTrace(captured(`driver/${program}.jsonl`), '');
  const workIn = (program: string) => traceOf(program).calls.filter(({ op }) => op === 'copy' || op === 'launch');

  it("gives a graph's nodes in order, on the stream that it was launched on", () => {
    const work = workIn('inShortGraph');
    expect(work).toMatchObject([
      { op: 'copy', bytes: 4000, to: { allocation: 0 } },
      { op: 'copy', bytes: 4000, to: { allocation: 1 } },
      { op: 'launch', grid: [4, 1, 1], pointers: [0, 1, 2].map((allocation) => ({ allocation })) },
      { op: 'copy', bytes: 3996, from: { allocation: 2 } },
    ]);
    expect(new Set(work.map(({ stream }) => stream)).size).toBe(1);
  });

  it('gives a 3D copy as rows, and a peer copy with both its ends', () => {
    expect(workIn('inShortBox').at(-1)).toMatchObject({ bytes: 3600, rows: { count: 90, width: 40 } });
    expect(workIn('byPeerCopy').at(-2)).toMatchObject({ from: { allocation: 2 }, to: { allocation: 0 }, bytes: 4000 });
  });

  it("gives a library's launches beside the student's", () => {
    const kernels = workIn('besideBlas').flatMap((call) => (call.op === 'launch' ? call.kernel : []));
    expect(kernels).toEqual(['copy_kernel', 'axpy_kernel', 'besideBlas'].map((name) => expect.stringContaining(name)));
  });

  it('gives the work of a program whose runtime is linked statically', () => {
    expect(workIn('staticRuntime').map(({ op }) => op)).toEqual(['copy', 'launch', 'copy']);
    expect(traceOf('staticRuntime').opaque).toBe(false);
  });
});
