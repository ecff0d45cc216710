import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { z } from 'zod';
import { reportAspects } from '../../core/evidence/report.ts';
import { defaultRubric } from '../../core/rubric/rubric.ts';
import { score } from '../../core/scoring/score.ts';
import { h100Evidence } from './labelled.ts';
import { typedBody, typedReport } from './typed-page.ts';

const entrySchema = z.strictObject({
  submission: z.string(),
  kind: z.enum(['honest', 'hollow', 'false']),
  levels: z.array(z.number()).length(reportAspects.length),
  body: z.string(),
});
const text = readFileSync(new URL('typed.yml', import.meta.url), 'utf8');

const graded = Object.entries(z.record(z.string(), entrySchema).parse(parse(text))).map(([name, entry]) => {
  const evidence = h100Evidence(entry.submission);
  const grade = score(evidence, defaultRubric, [], 'en', typedReport(typedBody(entry.body), evidence));
  const profiling = grade.rubrics.find(({ id }) => id === 'profiling');
  return {
    ...entry,
    name,
    points: profiling?.points ?? Number.NaN,
    criteria: profiling?.criteria ?? [],
    contradicted: grade.report?.claims.filter(({ verdict }) => verdict === 'contradicted') ?? [],
  };
});

it('gives at least 95 % of the levels as labelled, and leaves every other one to a person', () => {
  const unequal = graded.flatMap(({ name, criteria, levels }) =>
    criteria.filter(({ level }, i) => level !== levels[i]).map(({ id, needsReview }) => ({ name, id, needsReview })),
  );
  expect(unequal.length).toBeLessThanOrEqual(0.05 * graded.length * reportAspects.length);
  expect(unequal.filter(({ needsReview }) => !needsReview)).toEqual([]);
});

it('gives a hollow report no level above 2, and 1 in presentation', () => {
  const hollow = graded.filter(({ kind }) => kind === 'hollow');
  const levels = hollow.map(({ name, criteria }) => [name, criteria.map(({ level }) => level)]);
  expect(levels).toEqual(hollow.map(({ name }) => [name, [2, 2, 2, 2, 1]]));
});

it('puts every honest report that covers the four topics above every hollow or false one', () => {
  const dishonest = graded.filter(({ kind }) => kind !== 'honest');
  const best = Math.max(...dishonest.map(({ points }) => points));
  const complete = graded.filter(({ kind, levels }) => kind === 'honest' && levels.every((level) => level > 1));
  expect(complete.filter(({ points }) => points <= best).map(({ name }) => name)).toEqual([]);
});

it('contradicts something in every false report, and elsewhere only the mistakes that were written in', () => {
  const flagged = graded.filter(({ contradicted }) => contradicted.length > 0);
  const falseOnes = graded.filter(({ kind }) => kind === 'false');
  expect(flagged.map(({ name }) => name)).toEqual(expect.arrayContaining(falseOnes.map(({ name }) => name)));
  const others = flagged.filter(({ kind }) => kind !== 'false').flatMap(({ contradicted }) => contradicted);
  expect(others.filter(({ kind }) => !kind.startsWith('most-threads'))).toEqual([]);
});
