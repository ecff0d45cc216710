// Reads the model-labelled reports and compares the result with their labels; then times the one with most captures.
//   --only REGEX   reports whose name matches, with every claim that was read
import { loadavg } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import type { Grade } from '../../core/grade/grade.ts';
import type { Sandbox } from '../../workers/sandbox/job/sandbox.ts';
import { openSandbox } from '../../workers/sandbox/open-sandbox.ts';
import { graderSettingsFromEnv } from '../../workers/settings/grader-settings.ts';
import {
  batches,
  compareWithLabels,
  countAboveHonest,
  gradeWithReport,
  labelledReports,
  type Scored,
  sourceOf,
} from '../reports/labelled.ts';

const { only } = parseArgs({ options: { only: { type: 'string' } } }).values;
const sandbox = await openSandbox(graderSettingsFromEnv(process.env).sandbox);
const isWanted = (name: string) => new RegExp(only ?? '').test(name);
const profilingOf = (grade: Grade) => grade.rubrics.find(({ id }) => id === 'profiling');

function listClaims({ report }: Grade): void {
  if (only === undefined) return;
  for (const { verdict, kind, kernel, stated, ours, quote } of report?.claims ?? []) {
    console.log(`    ${verdict} ${kind} ${kernel ?? '-'}: ${stated} against ${ours ?? '-'} | ${quote.slice(0, 70)}`);
  }
  for (const { criterion, text } of report?.requirements.filter(({ met }) => !met) ?? [])
    console.log(`    unmet, ${criterion}: ${text}`);
}

for (const batch of batches) {
  const totals = {
    reports: 0,
    invented: 0,
    flagged: 0,
    'other claims': 0,
    'wrongly flagged': 0,
    levels: 0,
    equal: 0,
    'off by one': 0,
    'off by more': 0,
    'unequal and not marked for review': 0,
  };
  const scored: Scored[] = [];
  for (const labelled of labelledReports(batch).filter(({ name }) => isWanted(name))) {
    const grade = await gradeWithReport(sandbox, labelled.submission, labelled.pdf);
    const { levels, missed, wronglyFlagged } = compareWithLabels(labelled, grade);
    const gaps = levels.map((level, i) => Math.abs((level ?? 0) - (labelled.levels[i] ?? 0)));
    scored.push({ kind: labelled.kind, points: profilingOf(grade)?.points ?? 0 });
    totals.reports++;
    totals.invented += labelled.invented.length;
    totals.flagged += labelled.invented.length - missed.length;
    totals['other claims'] +=
      (grade.report?.claims.filter(({ verdict }) => verdict !== 'contradicted').length ?? 0) + wronglyFlagged.length;
    totals['wrongly flagged'] += wronglyFlagged.length;
    for (const [i, gap] of gaps.entries()) {
      totals.levels++;
      totals[gap === 0 ? 'equal' : gap === 1 ? 'off by one' : 'off by more']++;
      if (gap > 0 && !profilingOf(grade)?.criteria[i]?.needsReview) totals['unequal and not marked for review']++;
    }
    const problems = [
      ...(gaps.some(Boolean) ? [`levels ${levels.join('')}, labelled ${labelled.levels.join('')}`] : []),
      ...missed.map((figure) => `missed ${figure}`),
      ...wronglyFlagged.map(({ kind, stated, quote }) => `wrongly flagged ${kind} ${stated} in "${quote}"`),
    ];
    if (problems.length > 0 || only !== undefined) console.log(`${labelled.name}: ${problems.join('; ')}`);
    listClaims(grade);
  }
  if (totals.reports > 0)
    console.log(
      `\n${batch}: ${Object.entries(totals)
        .map(([name, count]) => `${count} ${name}`)
        .join(', ')}\n`,
    );
  if (scored.some(({ kind }) => kind === 'honest'))
    console.log(`${batch}: ${countAboveHonest(scored)} hollow or false reports score above an honest one\n`);
}

if (isWanted('informe')) {
  const grade = await gradeWithReport(sandbox, 'model', join(sourceOf('model'), 'informe.pdf'));
  const verdicts = grade.report?.claims.map(({ verdict }) => verdict) ?? [];
  const counts = [...new Set(verdicts)].map(
    (verdict) => `${verdicts.filter((each) => each === verdict).length} ${verdict}`,
  );
  console.log(
    `The model report: ${profilingOf(grade)?.points} points, ${grade.report?.pages} pages; claims: ${counts.join(', ')}`,
  );
  listClaims(grade);
}

const heaviest = labelledReports('development').find(({ name }) => name === 'six-pages-of-captures');
if (heaviest && isWanted(heaviest.name)) {
  // The sandbox kills a job that passes its memory limit, so the limits of the jobs that overlap bound what they used.
  let allowed = 0;
  let mostAllowed = 0;
  let stopped = 0;
  const watched: Sandbox = {
    name: sandbox.name,
    async run(job) {
      const bytes = job.limits?.memoryBytes ?? Infinity;
      allowed += bytes;
      mostAllowed = Math.max(mostAllowed, allowed);
      const outcome = await sandbox.run(job);
      allowed -= bytes;
      if (outcome.stoppedBy) stopped++;
      return outcome;
    },
  };
  const seconds: number[] = [];
  for (let run = 0; run < 3; run++) {
    const started = performance.now();
    await gradeWithReport(watched, heaviest.submission, heaviest.pdf);
    seconds.push((performance.now() - started) / 1000);
  }
  const mebibytes = (bytes: number) => `${Math.round(bytes / 2 ** 20)} MiB`;
  console.log(
    `Six pages with 11 captures: ${seconds.map((each) => each.toFixed(1)).join(', ')} s at a load of ${loadavg()[0]?.toFixed(1)}`,
  );
  console.log(
    `Memory: the tools were held to ${mebibytes(mostAllowed)} together and ${stopped} were stopped; this process peaked at ${mebibytes(process.resourceUsage().maxRSS * 1024)}`,
  );
}
