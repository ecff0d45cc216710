import { expect, it } from 'vitest';
import { captured } from '../../../../test/support/captured-tools.ts';
import type { Check } from '../../lane.ts';
import { parseSanitizerReport } from './sanitizer-report.ts';

const memcheck = captured('tools/memcheck-vector-add.xml');
const invalidRead = 'Invalid __global__ read of size 4 bytes is out of bounds';
const at = { file: 'src/suma.cu', line: 10 };
const hazards = (check: Check, xml: string) => parseSanitizerReport(check, xml).map(({ hazard }) => hazard);
const saying = (text: string) => memcheck.replaceAll(invalidRead, text);

it('places a read past the end in the repository, and names its kernel', () => {
  const hazard = { kind: 'out-of-bounds', space: 'global', access: 'read', at };
  expect(parseSanitizerReport('memcheck', memcheck)).toEqual(Array(3).fill({ functions: ['sumarVectores'], hazard }));
});

it.each([
  ['Invalid __shared__ write of size 4 bytes', { space: 'shared', access: 'write' }],
  ['Invalid __global__ atomic of size 4 bytes', { space: 'global', access: 'write' }],
])('tells the space and the direction from "%s"', (text, expected) => {
  expect(hazards('memcheck', saying(text))[0]).toMatchObject(expected);
});

it('puts a race at its write, and keeps the line of the read', () => {
  const file = 'src/gemm.cu';
  expect(hazards('racecheck', captured('tools/racecheck-gemm.xml'))).toEqual([
    { kind: 'race', at: { file, line: 22 }, other: { file, line: 25 }, withinWarp: false },
    { kind: 'race', at: { file, line: 21 }, other: { file, line: 25 }, withinWarp: true },
  ]);
});

it('finds the write of a race that is reported from its read', () => {
  const readMoved = captured('tools/racecheck-reduction.xml').replace('<line>17</line>', '<line>16</line>');
  expect(hazards('racecheck', readMoved)).toMatchObject([{ at: { line: 17 }, other: { line: 16 } }]);
});

it('takes a warning for a race within a warp', () => {
  const warning = captured('tools/racecheck-reduction.xml').replace('>Error<', '>Warning<');
  expect(hazards('racecheck', warning)).toMatchObject([{ withinWarp: true }]);
});

it("reads initcheck's and synccheck's records by their text", () => {
  expect(hazards('initcheck', saying('Uninitialized __global__ memory read of size 4 bytes'))[0]).toEqual({
    kind: 'uninitialised-read',
    at,
  });
  expect(hazards('synccheck', saying('Barrier error detected.'))[0]).toEqual({ kind: 'barrier', at });
});

it.each(['memcheck', 'racecheck', 'initcheck', 'synccheck'] as const)('%s blames no one for a tool error', (check) => {
  expect(hazards(check, saying('Internal Sanitizer Error'))).toEqual([null, null, null]);
});

it("climbs from a toolkit header to the student's line, if the stack has one", () => {
  const inHeader = memcheck.replaceAll('/submission/src/suma.cu', '/usr/local/cuda/include/device_functions.hpp');
  const frame = '<frame><func>outer</func><path>/submission/a.cu</path><line>7</line></frame>';
  expect(hazards('memcheck', inHeader)[0]?.at).toBeNull();
  expect(
    parseSanitizerReport('memcheck', inHeader.replace('</record>', `<deviceStack>${frame}</deviceStack></record>`))[0],
  ).toMatchObject({ functions: ['sumarVectores', 'outer'], hazard: { at: { file: 'a.cu', line: 7 } } });
});

it('finds nothing in a clean report', () => {
  expect(parseSanitizerReport('initcheck', captured('tools/initcheck-clean.xml'))).toEqual([]);
});

it('keeps the complete records of a report cut short at any point', () => {
  const ends = [...memcheck.matchAll(/<\/record>/g)].map(({ index, 0: tag }) => index + tag.length);
  for (let length = 0; length <= memcheck.length; length += 13) {
    expect(hazards('memcheck', memcheck.slice(0, length))).toHaveLength(ends.filter((end) => end <= length).length);
  }
});
