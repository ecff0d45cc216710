// Runs test/lane/programs on this machine's lane, and saves what each one prints in the folder given.
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { openGrader } from '../../workers/grader/open-grader.ts';
import { graderSettingsFromEnv } from '../../workers/settings/grader-settings.ts';
import { packageRoot } from '../../workers/system/package-root.ts';
import { openRunner, withBuilt } from '../support/run-programs.ts';

const [into = '.'] = process.argv.slice(2);
const settings = graderSettingsFromEnv(process.env);
const runs = await withBuilt(
  await openGrader(settings),
  join(packageRoot, 'test/lane/programs'),
  await openRunner(settings),
);
await mkdir(into, { recursive: true });
for (const { program, run, shortfall } of runs) {
  await writeFile(join(into, `${program.path}.txt`), run.output);
  console.log(`${program.path}: exit status ${run.status}${shortfall ? `, lacking ${shortfall.values.what}` : ''}`);
}
