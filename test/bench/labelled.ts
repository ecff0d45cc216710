// Grades the labelled submissions on this machine's lane and prints where a grade departs from its label.
// With a folder as argument, saves each one's evidence there.
import { randomBytes } from 'node:crypto';
import { mkdir, writeFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { defaultRubric } from '../../core/rubric/rubric.ts';
import { score } from '../../core/scoring/score.ts';
import { openGrader } from '../../workers/grader/open-grader.ts';
import { graderSettingsFromEnv } from '../../workers/settings/grader-settings.ts';
import { packageRoot } from '../../workers/system/package-root.ts';
import { departures, expectations } from '../support/expectations.ts';
import { evidenceOf } from '../support/grade-folder.ts';

const [saveInto] = process.argv.slice(2);
const grader = await openGrader(graderSettingsFromEnv(process.env));
const limit = pLimit(Math.ceil(availableParallelism() / 4));

await Promise.all(
  Object.entries(expectations).map(([name, expected]) =>
    limit(async () => {
      const evidence = await evidenceOf(grader, join(packageRoot, expected.path), randomBytes(16).toString('hex'));
      const grade = score(evidence, defaultRubric, [], 'en');
      const problems = departures(grade, expected);
      console.log(
        `${name} on ${grader.lane}: code ${grade.rubrics[0]?.points}, ${problems.join('; ') || 'as labelled'}`,
      );
      if (problems.length > 0) process.exitCode = 1;
      if (!saveInto) return;
      await mkdir(saveInto, { recursive: true });
      await writeFile(join(saveInto, `${name}.json`), `${JSON.stringify(evidence)}\n`);
    }),
  ),
);
