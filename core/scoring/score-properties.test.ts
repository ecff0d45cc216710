import fc from 'fast-check';
import { expect, it } from 'vitest';
import { sampleEvidence, sampleFact, sampleMeasurements, sampleSolution } from '../../test/support/sample-evidence.ts';
import { codeCriterionIds, type Evidence } from '../evidence/evidence.ts';
import { type Grade, gradeSchema } from '../grade/grade.ts';
import { findingWordings } from '../messages/findings/catalogue.ts';
import { defaultRubric } from '../rubric/rubric.ts';
import { score } from './score.ts';

const runs = { seed: 4, numRuns: 300 };

const task = fc.constantFrom(...Object.keys(defaultRubric.tasks));
const fact = fc.constantFrom(...Object.keys(findingWordings)).map((key) => sampleFact(key));
const figure = fc.oneof(
  { weight: 20, arbitrary: fc.integer({ min: 0, max: 100 }) },
  { weight: 1, arbitrary: fc.constantFrom(0, Number.NaN, Number.POSITIVE_INFINITY) },
);
const traffic = fc.record({ requests: figure, bytes: figure.map((value) => value * 100) });
const measurements = fc
  .record({
    fillsDevice: fc.boolean(),
    theoreticalOccupancy: figure,
    achievedOccupancy: fc.option(figure),
    loadEfficiency: fc.option(figure),
    blockLimits: fc.record({ warps: figure, registers: figure, 'shared-memory': figure, blocks: figure }),
    sharedLoads: traffic,
    sharedStores: traffic,
  })
  .map(sampleMeasurements);
const doubt = fc.record({
  criterion: fc.constantFrom(...codeCriterionIds),
  undecided: fc.boolean(),
  why: fc.constant(sampleFact('not-measured/figure')),
});
const solution = fc
  .tuple(
    task,
    fc.record({
      status: fc.constantFrom('correct', 'imprecise', 'wrong', 'crashed'),
      auxiliary: fc.boolean(),
      commented: fc.boolean(),
      facts: fc.array(fact, { maxLength: 3 }),
      doubts: fc.array(doubt, { maxLength: 1 }),
      measurements: fc.option(measurements),
    }),
    fc.option(fc.record({ usesSharedMemory: fc.boolean(), usesShuffles: fc.boolean(), elementBytes: fc.nat(8) })),
  )
  .map(([id, changes, launch]) => sampleSolution(id, launch ? changes : { ...changes, launch }, launch ?? {}));
const unaccounted = fc.record({
  kernel: fc.constant('k'),
  resembles: fc.array(task, { maxLength: 2 }),
  why: fc.constant(sampleFact('unrecognised/no-match')),
});
const evidence = fc
  .record({
    solutions: fc.array(solution, { maxLength: 8 }),
    facts: fc.array(fact, { maxLength: 2 }),
    doubts: fc.array(doubt, { maxLength: 1 }),
    unaccounted: fc.array(unaccounted, { maxLength: 1 }),
  })
  .map((changes) => sampleEvidence([], changes));

/** With rivals, a change to one kernel may rightly hand its task to another. */
const unrivalled = evidence.map((each) => ({
  ...each,
  solutions: each.solutions.filter((one, i) => each.solutions.findIndex((other) => other.task === one.task) === i),
}));

const gradeOf = (each: Evidence) => score(each, defaultRubric, [], 'en');
const criteriaOf = (grade: Grade) => grade.rubrics.flatMap(({ criteria }) => criteria);
const holds = <T>(input: fc.Arbitrary<T>, check: (value: T) => void) => fc.assert(fc.property(input, check), runs);

it('always gives a valid grade, with finite points in range', () => {
  holds(evidence, (each) => {
    const grade = gradeSchema.parse(gradeOf(each));
    for (const { points, pointsIfResolved, outOf } of [...criteriaOf(grade), ...grade.rubrics, grade.ec4]) {
      expect(points).toBeGreaterThanOrEqual(0);
      expect(pointsIfResolved).toBeGreaterThanOrEqual(points);
      expect(outOf).toBeGreaterThanOrEqual(pointsIfResolved);
    }
  });
});

it('never raises a grade for one more finding', () => {
  holds(fc.tuple(unrivalled, task, fact), ([each, id, extra]) => {
    const solutions = each.solutions.map((one) => (one.task === id ? { ...one, facts: [...one.facts, extra] } : one));
    const after = criteriaOf(gradeOf({ ...each, solutions, facts: [...each.facts, extra] }));
    criteriaOf(gradeOf(each)).forEach((before, i) => {
      expect(after[i]?.pointsIfResolved).toBeLessThanOrEqual(before.pointsIfResolved);
      if (before.level !== null) expect(after[i]?.points).toBeLessThanOrEqual(before.points);
    });
  });
});

it('never lowers what a grade can reach because our profiler failed', () => {
  holds(unrivalled, (each) => {
    const blind = gradeOf({ ...each, solutions: each.solutions.map((one) => ({ ...one, measurements: null })) });
    expect(blind.ec4.pointsIfResolved).toBeGreaterThanOrEqual(gradeOf(each).ec4.pointsIfResolved);
  });
});

it('asks for review of every undecided level, and says why', () => {
  holds(evidence, (each) => {
    const grade = gradeOf(each);
    const explained = grade.notes.flatMap(({ affects }) => affects.map(({ criterion }) => criterion));
    for (const { id, level, needsReview, points, pointsIfResolved } of criteriaOf(grade)) {
      // `quality` has a level whatever the tasks are, but its points wait for those that are unrecognised.
      const waitsForTasks = id === 'quality' && grade.tasks.some(({ status }) => status === 'unrecognised');
      if (level === null || waitsForTasks) expect([needsReview, explained.includes(id)]).toEqual([true, true]);
      else expect(pointsIfResolved).toBe(points);
    }
  });
});

it('gives the same code points whatever the order of the solutions', () => {
  holds(evidence, (each) => {
    const reversed = gradeOf({ ...each, solutions: each.solutions.toReversed() });
    expect(reversed.rubrics[0]?.pointsIfResolved).toBeCloseTo(gradeOf(each).rubrics[0]?.pointsIfResolved ?? Number.NaN);
  });
});

it('gives the same points in both languages, and leaves the evidence as it was', () => {
  holds(evidence, (each) => {
    const copy = structuredClone(each);
    expect(score(each, defaultRubric, [], 'es').ec4).toEqual(gradeOf(each).ec4);
    expect(each).toEqual(copy);
  });
});
