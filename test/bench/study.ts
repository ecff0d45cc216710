// Grades a folder, by default the model submission, then studies it. Saves study.json and the profile in the folder given.
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { openGrader } from '../../workers/grader/open-grader.ts';
import { graderSettingsFromEnv } from '../../workers/settings/grader-settings.ts';
import { packageRoot } from '../../workers/system/package-root.ts';
import { withBuilt } from '../support/run-programs.ts';

const [into = '.', source = join(packageRoot, 'examples/model')] = process.argv.slice(2);
const grader = await openGrader(graderSettingsFromEnv(process.env));
await mkdir(into, { recursive: true });
await withBuilt(grader, source, async (built) => {
  const evidence = await grader.examine(built, 'benchmark');
  const started = performance.now();
  const study = await grader.study(built, 'benchmark', evidence, into);
  await writeFile(join(into, 'study.json'), `${JSON.stringify(study)}\n`);
  await writeFile(join(into, 'evidence.json'), `${JSON.stringify(evidence)}\n`);
  console.log(`Studied in ${((performance.now() - started) / 1000).toFixed(1)} s. Roofline:`, study.roofline);
  const microseconds = (time?: { median: number } | null) => (time ? (time.median / 1000).toFixed(1) : '-');
  for (const { kernel, timed, notTimed } of study.kernels) {
    const sweep = timed?.sweep.map(({ block, time }) => `${block[0]}×${block[1]} ${microseconds(time)}`).join(', ');
    console.log(`${kernel} ${timed?.size ?? notTimed?.variant}: ${sweep}; ours ${microseconds(timed?.tuned)} µs`);
  }
});
