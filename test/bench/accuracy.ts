// Grades the labelled corpus on this machine's lane, beside two simpler judges, and compares it with the H100's answers.
//   --sample       the correct submissions and one variant of each kind
//   --only REGEX   cases whose name matches
//   --save FILE    write this lane's answers there
//   --seconds N    start no more cases after that long; the sample goes first
import { randomBytes } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { parseArgs } from 'node:util';
import pLimit from 'p-limit';
import { defaultRubric } from '../../core/rubric/rubric.ts';
import { score } from '../../core/scoring/score.ts';
import { openGrader } from '../../workers/grader/open-grader.ts';
import { withProcessPool } from '../../workers/grader/process-pool.ts';
import { graderSettingsFromEnv } from '../../workers/settings/grader-settings.ts';
import { accuracyOf, mustBeCaught, sampleOf } from '../support/accuracy.ts';
import { type Answer, answerOf, figureDifferences, h100Answers, verdictDifferences } from '../support/answers.ts';
import { type Case, corpusCases } from '../support/corpus.ts';
import { departures } from '../support/expectations.ts';
import { withBuiltFiles } from '../support/grade-folder.ts';
import { openRunner } from '../support/run-programs.ts';

const { values: options } = parseArgs({
  options: {
    sample: { type: 'boolean' },
    only: { type: 'string', default: '' },
    save: { type: 'string' },
    seconds: { type: 'string', default: 'Infinity' },
  },
});
const settings = graderSettingsFromEnv(process.env);
const grader = withProcessPool(await openGrader(settings), settings);
const run = await openRunner(settings);
const corpus = corpusCases();
const sample = sampleOf(corpus);
const cases = (options.sample ? sample : corpus).filter(({ name }) => new RegExp(options.only).test(name));
const sampled = new Set(sample.map(({ name }) => name));
const reference = grader.lane === 'cpu' ? h100Answers() : {};
const answers: Record<string, Answer> = {};

async function measure(one: Case, built: string) {
  const [evidence, runs] = await Promise.all([
    grader.examine(built, randomBytes(16).toString('hex')),
    run(built, grader.lane === 'gpu'),
  ]);
  const grade = score(evidence, defaultRubric, [], 'en');
  const ours = answerOf(evidence);
  const theirs = reference[one.name];
  const [verdicts, figures] = theirs ? [verdictDifferences(ours, theirs), figureDifferences(ours, theirs)] : [[], []];
  const problems = [
    ...departures(grade, one.expected),
    ...[...verdicts, ...figures].map((text) => `against the H100, ${text}`),
  ];
  if (problems.length > 0)
    console.log(`${one.name}${one.isUndefined ? ' (undefined behaviour)' : ''}: ${problems.join('; ')}`);
  answers[one.name] = ours;
  if (options.save)
    await writeFile(options.save, `${JSON.stringify(Object.fromEntries(Object.entries(answers).sort()))}\n`);
  const endsWell = runs.length > 0 && runs.every(({ run: { status } }) => status === 0);
  return {
    one,
    ...accuracyOf(one, grade),
    verdicts,
    figures,
    theirs,
    endsWell,
    isClean: endsWell && runs.every(({ passesSanitizer }) => passesSanitizer),
  };
}

const limit = pLimit(Math.max(2, Math.floor(availableParallelism() / 2)));
const outcomes = await Promise.all(
  cases
    .toSorted((a, b) => Number(sampled.has(b.name)) - Number(sampled.has(a.name)))
    .map((one) =>
      limit(() =>
        process.uptime() > Number(options.seconds) ? null : withBuiltFiles(grader, one, (built) => measure(one, built)),
      ),
    ),
);
const results = outcomes.filter((result) => result !== null);
console.log(`Graded ${results.length} of ${cases.length} submissions in ${process.uptime().toFixed(0)} s.`);
type Result = (typeof results)[number];

const share = (among: Result[], test: (result: Result) => unknown): string =>
  `${among.filter(test).length} of ${among.length}`;
const faulty = results.filter(({ one }) => mustBeCaught(one));
const sound = results.filter(({ one }) => !mustBeCaught(one));
const baseline = (accepts: (result: Result) => boolean) => ({
  'wrong accepts': share(faulty, accepts),
  'wrong rejects': share(sound, (result) => !accepts(result)),
});
console.table({
  [`Warpgrade, ${grader.lane} lane`]: {
    'wrong accepts': share(faulty, ({ wrongAccept }) => wrongAccept),
    'wrong rejects': share(sound, ({ wrongReject }) => wrongReject),
    unrecognised: share(results, ({ unrecognised }) => unrecognised),
    'named at its line': share(
      results.filter(({ named }) => named !== null),
      ({ named }) => named,
    ),
  },
  "The program's exit status": baseline(({ endsWell }) => endsWell),
  'That and compute-sanitizer':
    grader.lane === 'gpu' ? baseline(({ isClean }) => isClean) : { 'wrong accepts': 'needs a GPU' },
});
const compared = results.filter(({ theirs }) => theirs);
if (compared.length > 0) {
  const kernels = compared.flatMap(({ theirs }) => Object.keys(theirs?.kernels ?? {})).length;
  console.log(
    `Verdicts and levels as on the H100: ${share(compared, ({ verdicts }) => verdicts.length === 0)} submissions.`,
  );
  console.log(
    `Figures that differ: ${compared.flatMap(({ figures }) => figures).length}, of 4 for each of ${kernels} kernels.`,
  );
}
