import { describe, expect, it } from 'vitest';
import { sampleEvidence, sampleFact, sampleSolution } from '../../test/support/sample-evidence.ts';
import type { Evidence, Fact, Solution } from '../evidence/evidence.ts';
import type { CriterionGrade, CriterionId } from '../grade/grade.ts';
import { defaultRubric, defaultRubricText, parseRubric } from '../rubric/rubric.ts';
import { descriptorForReport } from './profiling/report-descriptors.ts';
import type { Requirement } from './profiling/report-requirements.ts';
import { type Override, score } from './score.ts';

function criterionOf(
  id: CriterionId,
  evidence: Evidence,
  rubric = defaultRubric,
  overrides: Override[] = [],
): CriterionGrade | undefined {
  const criteria = score(evidence, rubric, overrides, 'en').rubrics.flatMap((each) => each.criteria);
  return criteria.find((criterion) => criterion.id === id);
}
const gemmWords = (id: CriterionId, gemm: Solution, rubric = defaultRubric): string | undefined =>
  criterionOf(id, sampleEvidence([gemm]), rubric)?.tasks.find(({ task }) => task === 'gemm')?.descriptor;
const gemmWith = (fact: Fact, status: Solution['status'] = 'correct'): Solution =>
  sampleSolution('gemm', { status, facts: [fact] });

describe("a task's words", () => {
  it.each<[CriterionId, string, Solution['status'], string]>([
    ['correctness', 'wrong-result/differs', 'wrong', 'The results are wrong'],
    ['correctness', 'no-self-check', 'correct', 'The results are right, but checked by eye'],
    ['correctness', 'loose-self-check', 'correct', 'The program checks its results, but with too wide a tolerance'],
    ['correctness', 'timeout/kernel', 'crashed', 'The kernel does not end'],
    ['correctness', 'launch-failed', 'crashed', 'The run fails, and gives no result'],
    ['launch', 'block-size', 'correct', 'A workable configuration with a bounds guard'],
    [
      'launch',
      'uncovered-elements/other-size',
      'correct',
      'The configuration works at its own size, but not at others',
    ],
    ['memory', 'invalid-pointer/call', 'correct', 'Segmentation faults or invalid pointers'],
    ['memory', 'timeout/program', 'correct', 'The program does not end'],
    ['memory', 'uninitialised-read', 'correct', 'It reads memory that was never set'],
    ['shared-memory', 'wrong-result/differs', 'wrong', 'Used properly, with some divergence or a result still to fix'],
  ])('for %s with %s', (id, key, status, words) => {
    expect(gemmWords(id, gemmWith(sampleFact(key), status))).toBe(words);
  });

  it('speak of a segmentation fault only where there was one', () => {
    const wordsFor = (signal: string) => gemmWords('memory', gemmWith(sampleFact('host-crash', { signal })));
    expect(wordsFor('SIGSEGV')).toBe('Segmentation faults or invalid pointers');
    expect(wordsFor('SIGFPE')).toBe('The program ends abnormally');
  });

  it.each<CriterionId>(['correctness', 'launch', 'memory', 'shared-memory', 'occupancy', 'coalescing'])(
    'for %s say only that a kernel never ran',
    (id) => {
      const stoppedBy = (key: string): Solution => ({ ...gemmWith(sampleFact(key), 'crashed'), launch: null });
      expect(gemmWords(id, stoppedBy('build-failed'))).toBe('It does not compile');
      expect(gemmWords(id, stoppedBy('timeout/program'))).toBe('The kernel never ran');
    },
  );

  it('stay true when a rubric file moves a finding to another level', () => {
    const leaky = gemmWith(sampleFact('device-leak'));
    const cappedAt = (cap: number) => parseRubric(defaultRubricText.replace('device-leak: 2', `device-leak: ${cap}`));
    expect(gemmWords('memory', leaky, cappedAt(1))).toBe('Held at this level by its findings');
    expect(gemmWords('memory', leaky, cappedAt(4))).toBe('It has findings that this rubric treats leniently');
  });

  it('do not claim 128 or 256 threads for a tuned size', () => {
    const rubric = { ...defaultRubric, settings: { ...defaultRubric.settings, acceptTunedBlockSize: true } };
    const tuned = sampleSolution('gemm', {}, { block: [32, 32, 1], blockSizeFrom: 'timing' });
    expect(gemmWords('launch', tuned, rubric)).toMatch(/^A block size tuned/);
  });

  it('do not praise what is in doubt', () => {
    const doubts = [{ criterion: 'memory' as const, undecided: false, why: sampleFact('not-measured/figure') }];
    expect(gemmWords('memory', sampleSolution('gemm', { doubts }))).toMatch(/not confirmed yet$/);
  });

  it("are the rubric's where an instructor chose the level", () => {
    const evidence = sampleEvidence([gemmWith(sampleFact('timeout/program'))]);
    const override: Override = { rubric: 'code', criterion: 'memory', level: 2, reason: 'It leaks' };
    expect(criterionOf('memory', evidence, defaultRubric, [override])?.descriptor).toMatch(/^Device memory leaks/);
  });
});

describe("a criterion's words", () => {
  it('do not call right results wrong because other tasks are missing', () => {
    expect(criterionOf('correctness', sampleEvidence([], { solutions: [sampleSolution('gemm')] }))).toMatchObject({
      level: 1,
      descriptor: expect.stringMatching(/^Tasks are missing. In what was handed in: The program compares/),
      next: 'Hand in what is missing',
    });
  });

  it('are not those of a mean that no task has', () => {
    const oneWrong = sampleEvidence([sampleSolution('gemm', { status: 'wrong' })]);
    expect(criterionOf('correctness', oneWrong)).toMatchObject({
      level: 3,
      descriptor: 'It differs from task to task',
    });
  });

  it('never give a fault as the next aim', () => {
    const solutions = sampleEvidence().solutions.map((each): Solution => ({ ...each, status: 'wrong' }));
    expect(criterionOf('correctness', sampleEvidence(solutions))?.next).toMatch(/^The results are right/);
  });

  it('do not describe a report that is yet to come', () => {
    expect(criterionOf('presentation', sampleEvidence())?.descriptor).toBe('There is no report yet');
  });

  it.each<[string[], string]>([
    [['no-event-timing'], 'Readable and commented, with a Makefile that works'],
    [['no-event-timing', 'build-failed'], 'Held at this level by its findings'],
    [['no-event-timing', 'uncommented-kernel'], 'Some kernels have no comments'],
    [['no-makefile/none'], 'Untidy, or without a Makefile'],
    [['build-repaired/own-fault'], 'It builds only after a repair'],
    [['dead-code/unused'], 'It carries dead code'],
  ])('for quality with %j', (keys, words) => {
    const facts = keys.map((key) => sampleFact(key, { extent: 'widespread' }));
    expect(criterionOf('quality', sampleEvidence([], { facts }))?.descriptor).toBe(words);
  });
});

describe("a report's words", () => {
  it('accuse it of mixing up the limits only if it does', () => {
    const keepsApart = (met: boolean): Requirement[] => [{ criterion: 'resources', id: 'limits-apart', level: 3, met }];
    expect(descriptorForReport('resources', 2, keepsApart(false))).toBeUndefined();
    expect(descriptorForReport('resources', 2, keepsApart(true))?.en).toMatch(/does not show all/);
  });

  it('do not take its silence for scattered accesses', () => {
    expect(descriptorForReport('coalescing', 1, [])?.en).toBe('We did not find this subject in the report');
  });
});
