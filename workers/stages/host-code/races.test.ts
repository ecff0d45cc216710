import fc from 'fast-check';
import { expect, it } from 'vitest';
import { launchesOf } from '../observe/data-flow.ts';
import { parseTrace } from '../observe/trace.ts';
import { racesIn } from './races.ts';

const input = 0;
const output = 1;
const pinned = 2;
const kernel = {
  name: 'k',
  parameters: [0, 8].map((offset) => ({ offset, bytes: 8, isPointer: true })),
  buffers: new Map([
    [0, { read: true, written: false }],
    [8, { read: false, written: true }],
  ]),
};
const at = (allocation, offset) => ({ allocation, offset });
const create = (stream, blocking = true) => ({ op: 'stream', stream, blocking });
const copy = (stream, to, from) => ({ op: 'copy', stream, async: true, to, from, bytes: 100 });
const upload = (stream, offset = 0) => copy(stream, at(input, offset), at(pinned, offset));
const download = (stream, offset = 0) => copy(stream, at(pinned, 1000 + offset), at(output, offset));
const launch = (stream, offset = 0) => ({
  op: 'launch',
  stream,
  kernel: 'k',
  grid: [1, 1, 1],
  block: [1, 1, 1],
  sharedBytes: 0,
  parameters: '00'.repeat(16),
  pointers: [input, output].map((allocation, i) => ({ at: 8 * i, allocation, offset })),
});
const record = (stream) => ({ op: 'record', stream, event: '01' });
const follow = (stream) => ({ op: 'follow', stream, event: '01' });
const wait = (on = {}) => ({ op: 'wait', ...on });

/** `read` is the position of the call after which the host reads the first downloaded byte. */
function racesOf(calls, read?: number) {
  const allocate = ['device', 'device', 'pinned'].map((kind, allocation) => ({
    op: 'allocate',
    kind,
    allocation,
    bytes: 2000,
    refused: false,
  }));
  const lines = [...allocate, ...calls].map((call, site) => JSON.stringify({ ...call, site, occurrence: 0, code: 0 }));
  const trace = parseTrace(lines.join('\n'), '');
  expect(trace.truncated).toBe(false);
  const reads =
    read === undefined ? [] : [{ ...at(pinned, 1000), after: { site: read + 3, occurrence: 0 }, place: {} }];
  return racesIn(trace, launchesOf({ trace, kernels: new Map([['k', kernel]]) }), reads).map(
    ({ finding }) => finding.variant,
  );
}

it.each([
  ['two streams', [launch(1), download(2)], true],
  ['an upload on another stream', [upload(2), launch(1)], true],
  ['one stream', [upload(1), launch(1), download(1)], false],
  ['a wait for the device', [launch(1), wait(), download(2)], false],
  ['a wait for the stream', [launch(1), wait({ stream: 1 }), download(2)], false],
  ['a wait for another stream', [launch(1), wait({ stream: 3 }), download(2)], true],
  ['an event', [launch(1), record(1), follow(2), download(2)], false],
  ['an event recorded too early', [record(1), launch(1), follow(2), download(2)], true],
  ['an event that the host waits for', [launch(1), record(1), wait({ event: '01' }), download(2)], false],
  ['the default stream', [create(1), launch(1), download(0)], false],
  ['work on the default stream between', [launch(1), record(0), download(2)], false],
  ['the default stream and a non-blocking one', [create(1, false), launch(1), download(0)], true],
])('with %s', (_, calls, isRace) => {
  expect(racesOf(calls)).toEqual(isRace ? ['unordered'] : []);
});

it('finds a read by the host that no wait covers', () => {
  const calls = [launch(1), download(1), wait({ stream: 2 }), wait({ stream: 1 })];
  expect([1, 2, 3].map((read) => racesOf(calls, read))).toEqual([['read-too-soon'], ['read-too-soon'], []]);
});

it('finds no race in a pipeline of chunks, however its streams are interleaved or its launches are told their part', () => {
  const turns = fc.shuffledSubarray([1, 1, 1, 2, 2, 2, 3, 3, 3], { minLength: 9 });
  fc.assert(
    fc.property(turns, fc.boolean(), (streams, byPointer) => {
      const steps = [1, 2, 3].map((stream) => {
        const offset = 100 * (stream - 1);
        return [upload(stream, offset), launch(stream, byPointer ? offset : 0), download(stream, offset)];
      });
      expect(racesOf(streams.map((stream) => steps[stream - 1].shift()))).toEqual([]);
    }),
    { seed: 1, numRuns: 200 },
  );
});
