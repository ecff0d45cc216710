// Grades 300 faulty mutants and 300 harmless rewrites of correct programs on this machine's lane.
// It succeeds if no fault gets full marks, no rewrite loses a point, and at most 2 % go to review.
//   --seed TEXT    chooses the mutants, and the data that the grader tries them on
//   --count N      an even sample of that many; 0 grades just the originals
//   --only NAME    mutants whose name matches this regular expression, such as an operator or a program
//   --keep DIR     write each submission and its grade there
//   --save FILE    append each result there as a line of JSON
import { appendFileSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import pLimit from 'p-limit';
import type { TaskId } from '../../core/evidence/evidence.ts';
import { topLevel } from '../../core/grade/grade.ts';
import { defaultRubric } from '../../core/rubric/rubric.ts';
import { score } from '../../core/scoring/score.ts';
import { openGrader } from '../../workers/grader/open-grader.ts';
import { withProcessPool } from '../../workers/grader/process-pool.ts';
import { graderSettingsFromEnv } from '../../workers/settings/grader-settings.ts';
import { writeCase } from '../support/corpus.ts';
import { withBuiltFiles } from '../support/grade-folder.ts';
import { generateMutants, type Kind, type Mutant } from './mutants/generate.ts';
import { isMiss, type Outcome, outcomeOf, type Standing, standingOf } from './mutants/outcome.ts';
import { type Program, readPrograms, submissionOf } from './mutants/programs.ts';

interface Graded extends Standing {
  /** The codes of the findings and notes that bear on the `code` rubric. */
  reasons: string[];
  seconds: number;
}

interface Result {
  kind: Kind;
  /** `error` means that the grader itself failed. */
  outcome: Outcome | 'error';
}

const mostInReview = 0.02;

const { values: options } = parseArgs({
  options: {
    seed: { type: 'string', default: '1' },
    count: { type: 'string', default: '600' },
    only: { type: 'string', default: '' },
    keep: { type: 'string' },
    save: { type: 'string' },
  },
});
if (!/^\d+$/.test(options.count)) throw new Error(`--count must be a whole number, not "${options.count}".`);

const programs = readPrograms();
const matching = generateMutants(programs, options.seed).filter(({ name }) => new RegExp(options.only).test(name));
if (matching.length === 0) throw new Error(`No mutant's name matches "${options.only}".`);
const mutants = matching.slice(0, Number(options.count));

const settings = graderSettingsFromEnv(process.env);
const grader = withProcessPool(await openGrader(settings), settings);
const limit = pLimit(availableParallelism());

async function gradeSubmission(name: string, source: string, task: TaskId): Promise<Graded> {
  const started = performance.now();
  const files = submissionOf(source);
  if (options.keep) writeCase({ files }, join(options.keep, name));
  const evidence = await withBuiltFiles(grader, { files }, (built) => grader.examine(built, options.seed));
  const grade = score(evidence, defaultRubric, [], 'en');
  if (options.keep) writeFileSync(join(options.keep, `${name}.json`), JSON.stringify(grade, null, 2));
  // A submission that does not build is at level 1, which would pass for a caught fault.
  if (grade.findings.some(({ code }) => code === 'build-failed')) throw new Error(`${name} did not build.`);
  const costly = grade.findings.filter(({ costs }) => costs.some(({ rubric }) => rubric === 'code'));
  const doubts = grade.notes.filter(({ affects }) => affects.some(({ rubric }) => rubric === 'code'));
  const codes = [...costly, ...doubts].map(({ code, variant }) => (variant ? `${code}/${variant}` : code));
  const seconds = Math.round((performance.now() - started) / 100) / 10;
  return { ...standingOf(grade, task), reasons: [...new Set(codes)], seconds };
}

function describe({ levels, reasons }: Graded): string {
  const lost = Object.entries(levels).filter(([, level]) => level !== topLevel);
  const summary = lost.map(([id, level]) => `${id} ${level ?? 'undecided'}`).join(', ') || 'level 4 throughout';
  return [summary, ...reasons].join('; ');
}

function save(result: object): void {
  if (!options.save) return;
  appendFileSync(options.save, `${JSON.stringify({ seed: options.seed, lane: grader.lane, ...result })}\n`);
}

async function gradeOriginal({ name, source, task }: Program): Promise<Graded> {
  const graded = await gradeSubmission(name, source, task);
  console.log(`Original ${name}: ${describe(graded)} (${graded.seconds} s)`);
  save({ name, kind: 'original', ...graded });
  return graded;
}

/** One failure of the grader is reported, and does not end a run that may take an hour. */
async function gradeMutant({ name, kind, original, operators, source }: Mutant, baseline: Standing): Promise<Result> {
  try {
    const graded = await gradeSubmission(name, source, original.task);
    const outcome = outcomeOf(kind, graded, baseline);
    if (isMiss(outcome)) console.log(`${outcome}: ${name} (${operators.join(' + ')}): ${describe(graded)}`);
    save({ name, kind, operators, outcome, ...graded });
    return { kind, outcome };
  } catch (error) {
    console.log(`error: ${name}: ${error}`);
    save({ name, kind, operators, outcome: 'error', error: String(error) });
    return { kind, outcome: 'error' };
  }
}

const needed = programs.filter((one) => mutants.length === 0 || mutants.some(({ original }) => original === one));
const baselines = new Map(
  await Promise.all(needed.map((one) => limit(async () => [one, await gradeOriginal(one)] as const))),
);
const results = await Promise.all(
  mutants.map((one) => limit(() => gradeMutant(one, baselines.get(one.original) as Graded))),
);

const table: Record<Kind, Partial<Record<Result['outcome'], number>>> = {
  device: { caught: 0, 'full marks': 0, review: 0 },
  host: { caught: 0, 'full marks': 0, review: 0 },
  harmless: { same: 0, 'lost points': 0, review: 0 },
};
for (const { kind, outcome } of results) table[kind][outcome] = (table[kind][outcome] ?? 0) + 1;
console.table(table);

const total = (wanted: Result['outcome']): number => results.filter(({ outcome }) => outcome === wanted).length;
const reviewShare = total('review') / Math.max(1, results.length);
console.log(`Graded ${results.length} mutants on the ${grader.lane} lane in ${process.uptime().toFixed(0)} s.`);
console.log(`${(100 * reviewShare).toFixed(1)} % went to review.`);
if (total('full marks') + total('lost points') + total('error') > 0 || reviewShare > mostInReview) process.exitCode = 1;
