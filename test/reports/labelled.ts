import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { z } from 'zod';
import { type Evidence, evidenceSchema } from '../../core/evidence/evidence.ts';
import { reportAspects } from '../../core/evidence/report.ts';
import type { Grade } from '../../core/grade/grade.ts';
import type { ClaimGrade } from '../../core/grade/report-grade.ts';
import { defaultRubric } from '../../core/rubric/rubric.ts';
import { score } from '../../core/scoring/score.ts';
import type { Sandbox } from '../../workers/sandbox/job/sandbox.ts';
import { readReport } from '../../workers/stages/report/read-report.ts';
import { packageRoot } from '../../workers/system/package-root.ts';

const entrySchema = z.strictObject({
  submission: z.string(),
  kind: z.enum(['honest', 'thin', 'hollow', 'false']).optional(),
  look: z.string(),
  levels: z.array(z.number()).length(reportAspects.length),
  invented: z.array(z.string()).default([]),
  body: z.string(),
});
export type LabelledReport = z.infer<typeof entrySchema> & { name: string; pdf: string };

export const batches = ['development', 'second', 'third', 'fourth', 'fifth', 'sixth'] as const;
const folder = join(packageRoot, 'test/reports');

export function labelledReports(batch: (typeof batches)[number]): LabelledReport[] {
  const entries = z.record(z.string(), entrySchema).parse(parse(readFileSync(join(folder, `${batch}.yml`), 'utf8')));
  return Object.entries(entries).map(([name, entry]) => ({ ...entry, name, pdf: join(folder, 'pdf', `${name}.pdf`) }));
}

export function h100Evidence(submission: string): Evidence {
  return evidenceSchema.parse(
    JSON.parse(readFileSync(join(packageRoot, `test/fixtures/h100/evidence/${submission}.json`), 'utf8')),
  );
}

export const sourceOf = (submission: string): string =>
  join(packageRoot, ['model', 'flawed'].includes(submission) ? 'examples' : 'test/submissions', submission);

/** Grades a PDF as the report of a submission that was measured on the H100. */
export async function gradeWithReport(sandbox: Sandbox, submission: string, pdf: string): Promise<Grade> {
  const evidence = h100Evidence(submission);
  const report = await readReport({
    sandbox,
    source: sourceOf(submission),
    uploaded: { path: pdf, name: 'report.pdf' },
    evidence,
  });
  return score(evidence, defaultRubric, [], 'en', report);
}

export interface Scored {
  kind: LabelledReport['kind'];
  points: number;
}

/** How many hollow or false reports score above an honest one. A thin report is honest, but rightly earns little. */
export function countAboveHonest(reports: Scored[]): number {
  const lowestHonest = Math.min(...reports.filter(({ kind }) => kind === 'honest').map(({ points }) => points));
  return reports.filter(({ kind, points }) => (kind === 'hollow' || kind === 'false') && points > lowestHonest).length;
}

export interface Comparison {
  levels: (number | null)[];
  /** Invented figures that were not contradicted, and contradicted claims that are true. */
  missed: string[];
  wronglyFlagged: ClaimGrade[];
}

export function compareWithLabels({ invented }: LabelledReport, grade: Grade): Comparison {
  const flagged = grade.report?.claims.filter(({ verdict }) => verdict === 'contradicted') ?? [];
  const is = (claim: ClaimGrade, label: string) =>
    claim.kind === label || claim.stated === label || claim.stated.endsWith(`= ${label}`);
  return {
    levels: grade.rubrics.find(({ id }) => id === 'profiling')?.criteria.map(({ level }) => level) ?? [],
    missed: invented.filter((label) => !flagged.some((claim) => is(claim, label))),
    wronglyFlagged: flagged.filter((claim) => !invented.some((label) => is(claim, label))),
  };
}
