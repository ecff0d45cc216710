import { describe, expect, it } from 'vitest';
import {
  sampleEvidence as evidenceOf,
  sampleFact as fact,
  sampleMeasurements as measured,
  sampleSolution as solution,
} from '../../test/support/sample-evidence.ts';
import type { Evidence, Solution, TaskId } from '../evidence/evidence.ts';
import type { CriterionId, Grade } from '../grade/grade.ts';
import { defaultRubric, type Rubric } from '../rubric/rubric.ts';
import { overrideMistake } from './override-mistake.ts';
import { type Override, overrideSchema, score } from './score.ts';

const gradeOf = (evidence: Evidence, rubric = defaultRubric, overrides: Override[] = []) =>
  score(evidence, rubric, overrides, 'en');
const gradeWith = (...solutions: Solution[]) => gradeOf(evidenceOf(solutions));
const criterion = (grade: Grade, id: CriterionId) => grade.rubrics.flatMap((r) => r.criteria).find((c) => c.id === id);
const level = (grade: Grade, id: CriterionId, task: TaskId) =>
  criterion(grade, id)?.tasks.find((row) => row.task === task)?.level;
const codeLevels = (grade: Grade, task: TaskId) =>
  (['correctness', 'launch', 'memory', 'shared-memory'] as const).map((id) => level(grade, id, task));
const setting = (name: keyof Rubric['settings']): Rubric => ({
  ...defaultRubric,
  settings: { ...defaultRubric.settings, [name]: true },
});
const without = (task: TaskId) => evidenceOf().solutions.filter((each) => each.task !== task);
const unmeasured = { measurements: null, notMeasured: fact('not-measured/counters-denied') };
const modulo = measured({ sharedStores: { requests: 225280, bytes: 8372224 } });
const mystery = (...resembles: TaskId[]) => [
  { kernel: 'matMul2', resembles, why: fact('unrecognised/no-match', { kernel: 'matMul2' }) },
];

describe('points', () => {
  it('gives faultless work 100 on code and an estimate of profiling', () => {
    const grade = gradeWith();
    expect(grade.rubrics).toMatchObject([
      { id: 'code', points: 100, needsReview: false },
      { id: 'profiling', basis: 'measurements', points: 70, needsReview: true },
    ]);
    expect(grade.ec4).toEqual({ points: 40, pointsIfResolved: 61, outOf: 70, coursePercent: 8.8 });
    expect(grade).toMatchObject({ findings: [], notes: [], provisional: false, needsReview: true });
  });

  it('weighs the vector tasks half, and rounds only the summary level', () => {
    const grade = gradeWith(solution('vector-add', { facts: [fact('out-of-bounds/global')] }));
    expect(criterion(grade, 'launch')).toMatchObject({ points: 18.75, level: 3 });
  });

  it('counts a missing task as 0', () => {
    const grade = score(evidenceOf([], { solutions: without('gemm') }), defaultRubric, [], 'es');
    expect(grade.tasks[4]).toMatchObject({ status: 'missing', kernel: null });
    expect(criterion(grade, 'shared-memory')).toMatchObject({ points: 10, pointsIfResolved: 10, needsReview: false });
    expect(criterion(grade, 'launch')?.tasks[4]).toMatchObject({ level: 0, descriptor: 'No entregado' });
  });

  it('leaves out a task of weight 0', () => {
    const rubric = structuredClone(defaultRubric);
    rubric.tasks.gemm.weight = 0;
    expect(gradeOf(evidenceOf([], { solutions: without('gemm') }), rubric).rubrics[0]?.points).toBe(100);
  });

  it('marks the cpu lane provisional', () => {
    expect(gradeOf(evidenceOf([], { lane: 'cpu' })).provisional).toBe(true);
  });
});

describe('caps', () => {
  it.each<[string, number[]]>([
    ['no-self-check', [3, 4, 4, 4]],
    ['loose-self-check', [3, 4, 4, 4]],
    ['imprecise-result', [2, 4, 4, 4]],
    ['wrong-result/hidden', [1, 4, 4, 3]],
    ['uncovered-elements/other-size', [4, 3, 4, 4]],
    ['uncovered-elements/other-size-differs', [4, 3, 4, 4]],
    ['uncovered-elements/own-size', [4, 1, 4, 4]],
    ['out-of-bounds/global', [4, 2, 4, 4]],
    ['out-of-bounds/extra-block', [4, 2, 4, 4]],
    ['out-of-bounds/shared', [4, 2, 4, 1]],
    ['out-of-bounds/shared-other-size', [4, 2, 4, 4]],
    ['launch-failed', [4, 1, 4, 4]],
    ['unchecked-call/some', [4, 4, 3, 4]],
    ['uninitialised-read', [4, 4, 3, 4]],
    ['unchecked-call/none', [4, 4, 2, 4]],
    ['device-leak', [4, 4, 2, 4]],
    ['invalid-pointer/call', [4, 4, 1, 4]],
    ['host-crash', [4, 4, 1, 4]],
    ['timeout/program', [4, 4, 1, 4]],
    ['shared-race', [4, 4, 4, 2]],
    ['barrier-misuse', [4, 4, 4, 2]],
    ['shared-race-warning', [4, 4, 4, 4]],
    ['non-square-result', [4, 4, 4, 4]],
    ['bank-conflict', [4, 4, 4, 4]],
    ['constructor', [4, 4, 4, 4]],
  ])('%s leaves %j', (key, levels) => {
    const grade = gradeWith(solution('gemm', { facts: [fact(key)] }));
    expect(codeLevels(grade, 'gemm')).toEqual(levels);
    expect(grade.findings[0]?.costs.map(({ cap }) => cap)).toEqual(levels.filter((each) => each < 4));
  });

  it('follows the status even with no finding', () => {
    expect(codeLevels(gradeWith(solution('gemm', { status: 'wrong' })), 'gemm')).toEqual([1, 4, 4, 3]);
    expect(codeLevels(gradeWith(solution('gemm', { status: 'imprecise' })), 'gemm')).toEqual([2, 4, 4, 4]);
  });

  it('puts a kernel that does not compile at 1 throughout, and tells the error once', () => {
    const facts = [fact('build-failed', { message: 'no' })];
    const broken = solution('gemm', { status: 'crashed', launch: null, facts, ...unmeasured });
    const grade = gradeOf(evidenceOf([broken], { facts }));
    expect(codeLevels(grade, 'gemm')).toEqual([1, 1, 1, 1]);
    expect(level(grade, 'occupancy', 'gemm')).toBe(1);
    expect(grade.findings).toMatchObject([{ code: 'build-failed', task: 'gemm' }]);
  });

  it.each<[string, number]>([
    ['no-event-timing', 3],
    ['no-readme/silent', 3],
    ['no-makefile/cmake', 2],
    ['build-repaired/own-fault', 2],
    ['build-repaired/environment', 4],
    ['build-failed', 4],
    ['host-crash', 4],
  ])('%s on the repository leaves quality at %i and the rest alone', (key, expected) => {
    const grade = gradeOf(evidenceOf([], { facts: [fact(key)] }));
    expect(grade.rubrics[0]?.criteria.map((each) => each.level)).toEqual([4, 4, 4, 4, expected]);
  });

  it('puts quality at 1 when nothing builds', () => {
    expect(criterion(gradeOf(evidenceOf([], { programs: [], solutions: [] })), 'quality')?.level).toBe(1);
  });

  it('asks for comments only on graded kernels', () => {
    const bare = solution('gemm', { commented: false });
    expect(criterion(gradeWith(bare), 'quality')?.level).toBe(3);
    expect(criterion(gradeWith(bare, solution('gemm')), 'quality')?.level).toBe(4);
  });
});

describe('shared memory', () => {
  it('finds a modulo tree divergent, at the line measured', () => {
    const grade = gradeWith(solution('reduction', { measurements: modulo }));
    expect(level(grade, 'shared-memory', 'reduction')).toBe(3);
    expect(level(grade, 'divergence', 'reduction')).toBe(1);
    expect(grade.findings).toMatchObject([{ code: 'warp-divergence', line: 17 }]);
  });

  it('finds one thread summing alone', () => {
    const measurements = measured({ sharedLoads: { requests: 1000, bytes: 4000 } });
    expect(gradeWith(solution('reduction', { measurements })).findings).toMatchObject([{ variant: 'serial' }]);
  });

  it('counts lanes by the width of the element', () => {
    const measurements = measured({ sharedStores: { requests: 225280, bytes: 2 * 8372224 } });
    const grade = gradeWith(solution('reduction', { measurements }, { elementBytes: 8 }));
    expect(level(grade, 'shared-memory', 'reduction')).toBe(3);
  });

  it.each([{ usesShuffles: true }, { usesSharedAtomics: true }])('does not count lanes with %j', (launch) => {
    for (const changes of [{ measurements: modulo }, unmeasured]) {
      const grade = gradeWith(solution('reduction', changes, launch));
      expect([level(grade, 'shared-memory', 'reduction'), level(grade, 'divergence', 'reduction')]).toEqual([4, 3]);
    }
  });

  it('leaves shuffles without shared memory to the instructor', () => {
    const grade = gradeWith(solution('reduction', {}, { usesShuffles: true, usesSharedMemory: false }));
    expect(criterion(grade, 'shared-memory')?.tasks[0]).toMatchObject({ level: 1, needsReview: true });
  });

  it('refuses tiles that are not reused', () => {
    const measurements = measured({ sharedLoads: { requests: 81920, bytes: 8372224 } });
    expect(level(gradeWith(solution('gemm', { measurements })), 'shared-memory', 'gemm')).toBe(1);
  });

  it('counts another task only where its misuse lowers the mean', () => {
    const racy = solution('convolution', { facts: [fact('shared-race')] });
    expect(criterion(gradeWith(racy), 'shared-memory')?.points).toBeCloseTo((20 * 10) / 12);

    const naive = (['reduction', 'gemm'] as const).map((task) => solution(task, {}, { usesSharedMemory: false }));
    const grade = gradeWith(racy, ...naive);
    expect(criterion(grade, 'shared-memory')?.points).toBe(5);
    expect(grade.findings.find(({ code }) => code === 'shared-race')?.costs).toEqual([]);

    const wrong = solution('convolution', { status: 'wrong', facts: [fact('wrong-result/differs')] });
    expect(criterion(gradeWith(wrong), 'shared-memory')?.points).toBe(20);
  });
});

describe('choosing among solutions', () => {
  const chosen = (...solutions: Solution[]) => gradeWith(...solutions).tasks[4]?.kernel;
  const wrong = solution('gemm', { kernel: 'wrong', status: 'wrong' });
  const naive = solution('gemm', { kernel: 'naive' }, { usesSharedMemory: false });

  it('prefers a main kernel, then one that ran, then the technique, then the levels', () => {
    expect(chosen(solution('gemm', { auxiliary: true }), wrong)).toBe('wrong');
    expect(chosen(solution('gemm', { launch: null, status: 'crashed' }), naive)).toBe('naive');
    expect(chosen(naive, wrong)).toBe('wrong');
    expect(chosen(wrong, solution('gemm'))).toBe('gemm');
  });

  it('shows faults in the others at no cost, unless every kernel counts', () => {
    const evidence = evidenceOf([{ ...naive, facts: [fact('out-of-bounds/global')] }, solution('gemm')]);
    expect(gradeOf(evidence).findings).toMatchObject([{ kernel: 'naive', costs: [] }]);
    expect(codeLevels(gradeOf(evidence), 'gemm')).toEqual([4, 4, 4, 4]);
    expect(codeLevels(gradeOf(evidence, setting('countEveryKernel')), 'gemm')).toEqual([4, 2, 4, 4]);
  });
});

describe('settings', () => {
  it('accepts CMake, but not the lack of any build file', () => {
    const quality = (key: string) =>
      criterion(gradeOf(evidenceOf([], { facts: [fact(key)] }), setting('acceptCmake')), 'quality')?.level;
    expect([quality('no-makefile/cmake'), quality('no-makefile/none')]).toEqual([4, 2]);
  });

  it('accepts another block size only if it was tuned', () => {
    const launchLevel = (blockSizeFrom: 'fixed' | 'timing', rubric: Rubric) =>
      level(
        gradeOf(evidenceOf([solution('gemm', {}, { block: [32, 32, 1], blockSizeFrom })]), rubric),
        'launch',
        'gemm',
      );
    expect(launchLevel('timing', defaultRubric)).toBe(3);
    expect(launchLevel('timing', setting('acceptTunedBlockSize'))).toBe(4);
    expect(launchLevel('fixed', setting('acceptTunedBlockSize'))).toBe(3);
  });
});

describe('what could not be decided', () => {
  it('never calls a task missing while a kernel is unaccounted for', () => {
    const grade = gradeOf(evidenceOf([], { solutions: without('gemm'), unaccounted: mystery() }));
    expect(grade.tasks[4]?.status).toBe('unrecognised');
    expect(codeLevels(grade, 'gemm')).toEqual([null, null, null, null]);
    expect(criterion(grade, 'launch')).toMatchObject({ level: null, points: 15, needsReview: true });
    expect(grade.rubrics.map((rubric) => rubric.pointsIfResolved)).toEqual([100, 70]);
    expect(grade.notes).toMatchObject([{ code: 'unrecognised', task: null }]);
  });

  it('asks for review of what a task lost when another kernel resembles it', () => {
    const leaky = [solution('gemm', { facts: [fact('device-leak')] })];
    const reviewed = (task: TaskId) =>
      gradeOf(evidenceOf(leaky, { unaccounted: mystery(task) })).rubrics[0]?.criteria.filter((c) => c.needsReview);
    expect(reviewed('gemm')).toMatchObject([{ id: 'memory', level: 3 }]);
    expect(reviewed('reduction')).toEqual([]);
  });

  it('lets a kernel that matched nothing rival a right solution only if it is named after the task', () => {
    const isReviewed = (kernel: string, solution: Solution) => {
      const unaccounted = [{ kernel, resembles: ['gemm'], why: fact('unrecognised/no-match') }];
      return gradeOf(evidenceOf([solution], { unaccounted })).rubrics[0]?.needsReview;
    };
    const leaky = solution('gemm', { facts: [fact('device-leak')] });
    expect(isReviewed('step', leaky)).toBe(false);
    expect(isReviewed('matMul2', leaky)).toBe(true);
    expect(isReviewed('step', solution('gemm', { status: 'wrong' }))).toBe(true);
  });

  it('asks about a rival that is in no program only where it could take the place of the graded kernel', () => {
    const unaccounted = [{ kernel: 'k', resembles: ['gemm'], why: fact('unrecognised/not-built') }];
    const isReviewed = (solution: Solution) => gradeOf(evidenceOf([solution], { unaccounted })).rubrics[0]?.needsReview;
    expect(isReviewed(solution('gemm', { facts: [fact('device-leak')] }))).toBe(false);
    expect(isReviewed(solution('gemm', {}, { usesSharedMemory: false }))).toBe(true);
    expect(isReviewed(solution('gemm', { status: 'wrong' }))).toBe(true);
  });

  it('lets no faulty solution set a level while a rival was skipped for lack of budget', () => {
    const unbuilt = solution('gemm', { status: 'crashed', launch: null, facts: [fact('build-failed')] });
    const beside = (solution: Solution, task: TaskId) => {
      const unaccounted = [{ kernel: 'k', resembles: [task], why: fact('unrecognised/out-of-budget') }];
      return gradeOf(evidenceOf([solution], { unaccounted }));
    };
    expect(codeLevels(beside(unbuilt, 'gemm'), 'gemm')).toEqual([null, null, null, null]);
    expect(beside(unbuilt, 'gemm').rubrics[0]?.pointsIfResolved).toBe(100);
    expect(level(beside(unbuilt, 'reduction'), 'correctness', 'gemm')).toBe(1);
    expect(codeLevels(beside(solution('gemm'), 'gemm'), 'gemm')).toEqual([4, 4, 4, 4]);
  });

  it('nulls a level for an undecided doubt, unless it is already 1', () => {
    const memory = (undecided: boolean, key: string) => {
      const doubts = [{ criterion: 'memory' as const, undecided, why: fact('not-measured/experiments') }];
      return criterion(gradeWith(solution('gemm', { doubts, facts: [fact(key)] })), 'memory');
    };
    expect(memory(true, 'device-leak')).toMatchObject({ level: null, points: 15, pointsIfResolved: 17.5 });
    expect(memory(true, 'host-crash')?.tasks[4]).toMatchObject({ level: 1, needsReview: true });
    expect(memory(false, 'device-leak')?.tasks[4]).toMatchObject({ level: 2, needsReview: true });
  });

  it('leaves undecided only the levels that the missing measurements could change', () => {
    const grade = gradeWith(solution('gemm', unmeasured), solution('reduction', unmeasured));
    expect(codeLevels(grade, 'gemm')).toEqual([4, 4, 4, null]);
    expect(codeLevels(grade, 'reduction')).toEqual([4, 4, 4, null]);
    expect(grade.rubrics.map((rubric) => rubric.pointsIfResolved)).toEqual([100, 70]);

    const racy = solution('reduction', { ...unmeasured, facts: [fact('shared-race')] });
    expect(level(gradeWith(racy), 'shared-memory', 'reduction')).toBe(2);
  });
});

describe('profiling from measurements', () => {
  const limits = (registers: number) => ({ warps: 8, registers, 'shared-memory': 16, blocks: 32 });

  it.each<[CriterionId, Parameters<typeof measured>[0], number | null]>([
    ['occupancy', { theoreticalOccupancy: 50, achievedOccupancy: 25 }, 3],
    ['occupancy', { theoreticalOccupancy: 25, achievedOccupancy: 25 }, 2],
    ['occupancy', { achievedOccupancy: 49 }, 2],
    ['occupancy', { achievedOccupancy: 24 }, 1],
    ['occupancy', { achievedOccupancy: null }, null],
    ['occupancy', { achievedOccupancy: 5, fillsDevice: false }, null],
    ['occupancy', { theoreticalOccupancy: 12.5, achievedOccupancy: null }, 1],
    ['resources', { theoreticalOccupancy: 50, blockLimits: limits(4) }, 3],
    ['resources', { theoreticalOccupancy: 25, blockLimits: limits(2) }, 2],
    ['resources', { theoreticalOccupancy: 12.5, blockLimits: limits(1) }, 1],
    ['resources', { theoreticalOccupancy: 25, blockLimits: { ...limits(8), blocks: 2 } }, 3],
    ['coalescing', { loadEfficiency: 60 }, 3],
    ['coalescing', { loadEfficiency: 30 }, 2],
    ['coalescing', { loadEfficiency: 12.5 }, 1],
    ['coalescing', { loadEfficiency: null }, null],
    ['coalescing', { loadEfficiency: Number.NaN }, null],
  ])('%s with %j is %s', (id, profile, expected) => {
    expect(level(gradeWith(solution('gemm', { measurements: measured(profile) })), id, 'gemm')).toBe(expected);
  });

  it('judges occupancy on the launch that fills the device', () => {
    const measurements = { ...measured({ achievedOccupancy: 5, fillsDevice: false }), filled: measured().own };
    expect(level(gradeWith(solution('gemm', { measurements })), 'occupancy', 'gemm')).toBe(3);
  });

  it('lowers resources for a spill, and not for an unknown one', () => {
    const resources = (spillBytes: number | null) =>
      level(gradeWith(solution('gemm', { measurements: { ...measured(), spillBytes } })), 'resources', 'gemm');
    expect([resources(64), resources(null)]).toEqual([2, null]);
  });

  it('charges scattered loads to coalescing alone', () => {
    const { findings } = gradeWith(solution('dot-product', { measurements: measured({ loadEfficiency: 12.5 }) }));
    expect(findings).toMatchObject([{ code: 'uncoalesced-access', costs: [{ criterion: 'coalescing', cap: 1 }] }]);
  });
});

describe('overrides', () => {
  const leaky = evidenceOf([solution('gemm', { facts: [fact('device-leak')] })]);
  const memory: Override = { rubric: 'code', criterion: 'memory', level: 4, reason: 'Freed on exit' };

  it("sets one task's level, and its finding no longer costs", () => {
    const grade = gradeOf(leaky, defaultRubric, [{ ...memory, task: 'gemm' }]);
    expect(criterion(grade, 'memory')?.tasks[4]).toMatchObject({ level: 4, override: 'Freed on exit' });
    expect(grade.findings[0]?.costs).toEqual([]);
  });

  it('lets the latest win', () => {
    const points = (...overrides: Override[]) => criterion(gradeOf(leaky, defaultRubric, overrides), 'memory')?.points;
    expect(points(memory, { ...memory, level: 2 })).toBe(10);
    expect(points({ ...memory, task: 'gemm', level: 1 }, memory)).toBe(20);
  });

  it('keeps a whole-criterion override on the other tasks when one task is then changed', () => {
    const overrides: Override[] = [
      { ...memory, level: 2 },
      { ...memory, task: 'gemm' },
    ];
    const tasks = criterion(gradeOf(leaky, defaultRubric, overrides), 'memory')?.tasks;
    expect(tasks?.map((task) => task.level)).toEqual([2, 2, 2, 2, 4]);
  });

  it('clears needsReview once every open criterion has one', () => {
    const overrides = gradeWith().rubrics[1]?.criteria.map(
      ({ id }): Override => ({ rubric: 'profiling', criterion: id, level: 4, reason: 'Read the report' }),
    );
    expect(gradeOf(evidenceOf(), defaultRubric, overrides)).toMatchObject({ needsReview: false, ec4: { points: 70 } });
  });

  it.each([
    { criterion: 'occupancy' },
    { criterion: 'quality', task: 'gemm' },
    { level: 0 },
    { level: 5 },
    { reason: ' ' },
  ])('refuses %j', (change) => {
    const fits = (given: Override) => overrideSchema.safeParse(given).success && !overrideMistake(given, defaultRubric);
    expect(fits(memory)).toBe(true);
    expect(fits({ ...memory, ...change })).toBe(false);
  });
});
