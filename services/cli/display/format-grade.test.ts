import { stripVTControlCharacters } from 'node:util';
import { expect, it } from 'vitest';
import { defaultRubric } from '../../../core/rubric/rubric.ts';
import { score } from '../../../core/scoring/score.ts';
import { sampleEvidence, sampleFact, sampleSolution } from '../../../test/support/sample-evidence.ts';
import { formatGrade } from './format-grade.ts';

const plain = { colour: false, columns: 100 };
const unchecked = (call: string, line: number) => sampleFact('unchecked-call/some', { call }, line);
const grade = score(
  sampleEvidence(
    [
      sampleSolution('gemm', {
        kernel: 'mm\u001b[2J\u009b',
        file: 'a\r\nEC4 70.cu',
        facts: [unchecked('cudaMalloc', 30), unchecked('cudaFree', 31), sampleFact('bank-conflict', { ways: 2 })],
        measurements: null,
        notMeasured: sampleFact('not-measured/counters-denied'),
      }),
    ],
    { lane: 'cpu' },
  ),
  defaultRubric,
  [],
  'en',
);

it('shows what each finding costs, and folds repeats', () => {
  const text = formatGrade(grade, plain);
  expect(text).toMatch(/What costs points\n {2}main.cu:30 · Matrix product · unchecked-call/);
  expect(text).toContain('Also at main.cu:31.');
  expect(text).toContain('Memory and API: at most 3');
  expect(text).toMatch(/Remarks that cost nothing\n.*bank-conflict/);
});

it('says what is undecided, and that the grade is not final', () => {
  const text = formatGrade(grade, plain);
  expect(text).toContain('Code  88.75/100 (after review, up to 98.75)');
  expect(text).toMatch(/Matrix product +level \? +Undecided/);
  expect(text).toMatch(/Provisional grade.*\n\* The grade is not final/);
  expect(text).toContain('Shared memory *');
});

it("lets none of a student's control characters through", () => {
  const text = formatGrade(grade, plain);
  expect(text.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
  expect(text.match(/^EC4/gm)).toHaveLength(1);
});

it('differs in colour only by the colour', () => {
  const coloured = formatGrade(grade, { ...plain, colour: true });
  expect(coloured).toContain('\u001b[32m');
  expect(stripVTControlCharacters(coloured)).toBe(formatGrade(grade, plain));
});

it('marks the total as provisional in either language', () => {
  for (const lang of ['es', 'en'] as const) {
    expect(formatGrade({ ...grade, lang }, plain)).toMatch(/^EC4 .* provisional$/m);
  }
  expect(formatGrade({ ...grade, provisional: false }, plain)).not.toMatch(/provisional/i);
});

it('quotes the line under a finding, harmless and no wider than the terminal', () => {
  const text = formatGrade(grade, plain, ({ line }) =>
    line === 30 ? `\t\u001b[2J\u202ef(); // ${'x'.repeat(500)}` : '',
  );
  const [quoted, ...others] = text.split('\n').filter((line) => line.includes('│'));
  expect([quoted?.length, others]).toEqual([plain.columns, []]);
  expect(text).toMatch(/unchecked-call\n {4}30 │ \[2Jf\(\); \/\/ x+…\n/);
});

it('says once what was not measured for several tasks', () => {
  const unmeasured = { measurements: null, notMeasured: sampleFact('not-measured/counters-denied') };
  const solutions = [sampleSolution('reduction', unmeasured), sampleSolution('gemm', unmeasured)];
  const text = formatGrade(score(sampleEvidence(solutions), defaultRubric, [], 'en'), plain);
  expect(text.match(/.*not-measured/g)).toEqual(['  Reduction, Matrix product · not-measured']);
});
