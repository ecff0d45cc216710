import { expect, it } from 'vitest';
import { packFromRubric } from '../../../core/pack/pack.ts';
import { score } from '../../../core/scoring/score.ts';
import { sampleFact, sampleSolution } from '../../../test/support/sample-evidence.ts';
import { evidenceFor } from '../../../test/support/sample-pack.ts';
import { type Annotation, annotationsOf } from './annotations.ts';
import { asPlainLog, codeQualityOf, sarifOf, workflowCommandsOf } from './formats.ts';

const pack = packFromRubric('tasks: [vector-add, gemm]');

function annotated(places: [string, number][]): Annotation[] {
  const facts = places.map(([file, line]) => ({ ...sampleFact('device-leak'), file, line }));
  const grade = score(evidenceFor(pack, [sampleSolution('vector-add', { facts })]), pack.rubric, [], 'en');
  const pathOf = (file: string) => (file === 'a.cu' ? 'lab/a.cu' : null);
  const all = annotationsOf(grade, { pathOf, fallback: 'lab/first.cu', source: () => 'cudaMalloc(&p, n);' });
  return all.filter(({ level }) => level === 'error');
}

it('puts a missing task, and a line that the repository lacks, on a file that it has', () => {
  expect(
    annotated([
      ['a.cu', 7],
      ['x.ipynb.cells/b.cu', 9],
    ]),
  ).toMatchObject([
    { rule: 'missing-task', path: 'lab/first.cu', line: 1 },
    { rule: 'device-leak', path: 'lab/a.cu', line: 7 },
    { rule: 'device-leak', path: 'lab/first.cu', line: 1, text: expect.stringMatching(/^x\.ipynb\.cells\/b\.cu:9: /) },
  ]);
});

it('gives equal lines their own fingerprints, which stay when the lines move', () => {
  const fingerprintsAt = (line: number) =>
    annotated([
      ['a.cu', line],
      ['a.cu', line + 1],
    ]).map(({ fingerprint }) => fingerprint);
  expect(new Set(fingerprintsAt(3)).size).toBe(3);
  expect(fingerprintsAt(30)).toEqual(fingerprintsAt(3));
});

const awkward: Annotation = {
  rule: 'device-leak',
  level: 'error',
  text: '{0} f[1](x) 5%\n::stop',
  path: 'mi práctica/a,b#:.cu',
  line: 7,
  columns: 4,
  fingerprint: 'f',
};

it("keeps a student's text as text in each format", () => {
  const region = { startLine: 7, startColumn: 1, endLine: 7, endColumn: 5 };
  const artifactLocation = { uri: 'mi%20pr%C3%A1ctica/a%2Cb%23%3A.cu' };
  const result = {
    ruleId: 'device-leak',
    ruleIndex: 0,
    message: { text: '{{0}} f[1] (x) 5%\n::stop' },
    locations: [{ physicalLocation: { artifactLocation, region } }],
  };
  const text = { text: expect.stringMatching(/\w/) };
  const rule = { id: 'device-leak', shortDescription: text, fullDescription: text, help: text };
  expect(sarifOf([awkward], 'es')).toMatchObject({
    version: '2.1.0',
    runs: [{ tool: { driver: { rules: [rule] } }, results: [result] }],
  });
  expect(codeQualityOf([awkward])).toEqual([
    {
      description: awkward.text,
      check_name: 'device-leak',
      fingerprint: 'f',
      severity: 'major',
      location: { path: awkward.path, lines: { begin: 7 } },
    },
  ]);
  expect(workflowCommandsOf([awkward])).toEqual([
    '::error file=mi práctica/a%2Cb#%3A.cu,line=7,title=device-leak::{0} f[1](x) 5%25%0A::stop',
  ]);
});

it('turns workflow commands off around quoted text', () => {
  expect(asPlainLog('::error::quoted')).toMatch(/^::stop-commands::([\w-]{36})\n::error::quoted\n::\1::$/);
});
