import { isAboutReport } from '../../../core/course/withhold.ts';
import { withoutFloatNoise } from '../../../core/grade/rounding.ts';
import { type Standing, type StandingState, standingStateSchema } from '../../../core/grade/standing-schema.ts';
import type { Lang } from '../../../core/language.ts';
import type { Database } from '../../storage/database.ts';
import type { Assignment } from '../../storage/generated/client.ts';
import { readGradeDocument } from '../grade-documents.ts';
import type { Distribution, Overview } from './contract.ts';
import type { ClassRow } from './gradebook.ts';
import { readClass } from './gradebook.ts';
import { reviewQueue } from './review-queue.ts';

const binCount = 10;
const mostFindings = 15;

/** The histogram of a rubric's points. Estimates that a report is yet to replace are left out. */
function distributionOf(standings: Standing[]): Distribution {
  const points = standings
    .flatMap(({ counted, state }) => (counted && state !== 'awaiting-report' ? counted.points : []))
    .sort((a, b) => a - b);
  const meanOf = (values: number[]) =>
    values.length > 0 ? withoutFloatNoise(values.reduce((sum, each) => sum + each) / values.length) : null;
  const binOf = (value: number) => Math.min(binCount - 1, Math.floor((value * binCount) / 100));
  const states = standingStateSchema.options.map((state) => [
    state,
    standings.filter((each) => each.state === state).length,
  ]);
  return {
    count: points.length,
    mean: meanOf(points),
    median: meanOf(points.slice(Math.floor((points.length - 1) / 2), Math.floor(points.length / 2) + 1)),
    bins: Array.from({ length: binCount }, (_, bin) => points.filter((value) => binOf(value) === bin).length),
    states: Object.fromEntries(states) as Record<StandingState, number>,
    notFetched: standings.filter(({ state, review }) => state === 'failed' && review === null).length,
  };
}

/** Findings about code come from the code that counts, and those about a report from the report that counts. */
async function commonFindings(db: Database, rows: ClassRow[], lang: Lang): Promise<Overview['findings']> {
  const counted = rows.flatMap(({ code, profiling }) => [code.counted ?? [], profiling.counted ?? []].flat());
  const grades = await db.grade.findMany({
    where: { id: { in: counted.map(({ gradeId }) => gradeId) } },
    select: { id: true, findings: true },
  });
  const codesIn = new Map(grades.map(({ id, findings }) => [id, findings]));
  const tallies = new Map<string, { students: number; gradeId: number; submission: string }>();
  for (const { gradeId, submission, basis } of counted) {
    for (const code of codesIn.get(gradeId) ?? []) {
      if (isAboutReport({ code }) === (basis === 'code')) continue;
      tallies.set(code, { gradeId, submission, students: (tallies.get(code)?.students ?? 0) + 1 });
    }
  }
  const commonest = [...tallies].sort(([, a], [, b]) => b.students - a.students).slice(0, mostFindings);
  return Promise.all(
    commonest.map(async ([code, { students, gradeId, submission }]) => {
      const finding = (await readGradeDocument(db, gradeId, lang)).findings.find((each) => each.code === code);
      return { code, students, submission, example: finding?.message ?? '', hint: finding?.hint ?? '' };
    }),
  );
}

export async function readOverview(db: Database, assignment: Assignment, lang: Lang): Promise<Overview> {
  const rows = await readClass(db, assignment);
  return {
    students: rows.length,
    submissions: await db.submission.count({ where: { assignmentId: assignment.id } }),
    toReview: (await reviewQueue(db, assignment, rows)).length,
    code: distributionOf(rows.map(({ code }) => code)),
    profiling: distributionOf(rows.map(({ profiling }) => profiling)),
    findings: await commonFindings(db, rows, lang),
  };
}
