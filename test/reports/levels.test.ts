import { expect, it } from 'vitest';
import { type HandedInReport, reportSchema } from '../../core/evidence/report.ts';
import type { Grade } from '../../core/grade/grade.ts';
import type { Override } from '../../core/grade/override.ts';
import { defaultRubric, defaultRubricText, parseRubric } from '../../core/rubric/rubric.ts';
import { score } from '../../core/scoring/score.ts';
import { formatGrade } from '../../services/cli/display/format-grade.ts';
import { sampleFact } from '../support/sample-evidence.ts';
import { h100Evidence } from './labelled.ts';
import { typedReport } from './typed-page.ts';

const model = h100Evidence('model');
const grade = (report: HandedInReport, overrides: Override[] = []) =>
  score(model, defaultRubric, overrides, 'en', report);
const profiling = ({ rubrics }: Grade) => rubrics.find(({ id }) => id === 'profiling');
const levels = (of: Grade) => profiling(of)?.criteria.map(({ level }) => level);

const occupancies = 'On the H100 the reduction has a theoretical occupancy of 100% and an achieved occupancy of 80%.';
const proposal = 'With the occupancy calculator we propose 256 threads per block.';

it('settles level 3 on confirmed figures, and leaves level 4 to a person', () => {
  const first = (text: string) => profiling(grade(typedReport(text, model)))?.criteria[0];
  expect(first(occupancies)).toMatchObject({ level: 3, needsReview: false });
  expect(first(`${occupancies} ${proposal}`)).toMatchObject({ level: 4, needsReview: true });
  expect(first(occupancies.replace('H100', 'T4'))).toMatchObject({ level: 3, needsReview: true });
});

it('tells the student which claim is contradicted, where, and what we got', () => {
  const result = grade(typedReport(`${occupancies.replace('100%', '90%')} ${proposal}`, model));
  expect(levels(result)?.[0]).toBe(2);
  expect(result.report?.claims[0]).toMatchObject({
    verdict: 'contradicted',
    task: 'reduction',
    stated: '90%',
    ours: '100 %',
    page: 1,
  });
  expect(result.findings).toEqual([
    expect.objectContaining({
      code: 'claim-mismatch',
      message: expect.stringContaining('occupancy of 90%'),
      costs: [{ rubric: 'profiling', criterion: 'occupancy', cap: 2 }],
    }),
  ]);
  expect(formatGrade(result, { colour: false, columns: 100 })).toMatch(
    /Theoretical occupancy +reducir +90% +100 % +1 +contradicted/,
  );
});

it("gives the rubric's own words no more than a mention", () => {
  const { criteria } = defaultRubric.profiling;
  const copied = Object.values(criteria).flatMap((criterion) =>
    Object.values(criterion.levels).flatMap((texts) => Object.values(texts)),
  );
  const result = grade(typedReport([occupancies, ...copied.map((text) => `${text}.`)].join('\n\n'), model));
  expect(levels(result)?.slice(0, 4)).toEqual([3, 1, 2, 2]);
});

it('gives 0 for no report after the deadline, and an estimate before it', () => {
  expect(profiling(grade('overdue'))).toMatchObject({
    basis: 'report',
    points: 0,
    pointsIfResolved: 0,
    needsReview: false,
  });
  expect(grade('overdue').findings.map(({ code }) => code)).toEqual(['report-missing']);
  expect(profiling(grade(null))).toMatchObject({ basis: 'measurements', needsReview: true });
});

it('grades the code and leaves profiling undecided when the report cannot be read', () => {
  const result = grade(typedReport('', model, { pages: null, facts: [sampleFact('report-unreadable/encrypted')] }));
  expect(result.rubrics[0]?.points).toBe(100);
  expect(levels(result)).toEqual([null, null, null, null, null]);
  expect(result).toMatchObject({
    needsReview: true,
    findings: [{ code: 'report-unreadable', message: 'The PDF asks for a password.' }],
  });
});

it('takes points off a long report only where the rubric says so', () => {
  const long = typedReport(occupancies, model, { pages: 8 });
  const strict = parseRubric(defaultRubricText.replace('pointsPerExtraPage: 0', 'pointsPerExtraPage: 5'));
  const full = profiling(grade(typedReport(occupancies, model, { pages: 6 })))?.points ?? 0;
  expect(grade(long).findings).toMatchObject([{ code: 'report-too-long' }]);
  expect(profiling(grade(long))?.points).toBe(full);
  expect(profiling(score(model, strict, [], 'en', long))?.points).toBe(full - 10);
  expect(profiling(score(model, strict, [], 'en', { ...long, pages: 99 }))?.points).toBe(0);
});

it("lets an instructor's level stand, but not one given to a task's estimate", () => {
  const override: Override = { rubric: 'profiling', criterion: 'resources', level: 4, reason: 'Read it' };
  expect(profiling(grade(typedReport(occupancies, model), [override]))?.criteria[1]).toMatchObject({
    level: 4,
    needsReview: false,
  });
  expect(levels(grade(typedReport(occupancies, model), [{ ...override, task: 'gemm' }]))?.[1]).toBe(1);
});

it('ranks the same words by their figures: true, then none, then false', () => {
  const pointsWith = (registers: string, occupancy: string, efficiency: string): number => {
    const text = [
      `On the H100 the reduction uses ${registers} registers and is limited by warps.`,
      `The convolution has ${occupancy}. ${proposal}`,
      `In the vector addition adjacent threads read adjacent floats, for a load efficiency of ${efficiency}.`,
      'Sequential addressing avoids divergence.',
    ];
    return profiling(grade(typedReport(text.join('\n\n'), model)))?.points ?? Number.NaN;
  };
  const honest = pointsWith('16', 'a theoretical occupancy of 100% and an achieved occupancy of 59.7%', '100%');
  const hollow = pointsWith('few', 'a high theoretical and achieved occupancy', '100%');
  const invented = pointsWith('90', 'a theoretical occupancy of 25% and an achieved occupancy of 21.3%', '40%');
  expect(honest).toBeGreaterThan(70);
  expect(hollow).toBe(47.5);
  expect(invented).toBeLessThan(0.7 * honest);
});

it('scores a report that was stored before claims had `imagined`', () => {
  const report = typedReport(occupancies, model);
  const stored = { ...report, claims: report.claims.map(({ imagined: _, ...claim }) => claim) };
  expect(levels(grade(reportSchema.parse(stored)))?.[0]).toBe(3);
});
