// Grades programs that use graphs, 3D and peer copies, textures and cuBLAS on this machine's lane: driver [DIR]
// With DIR, it also writes each program's trace there.
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { openGrader } from '../../workers/grader/open-grader.ts';
import { graderSettingsFromEnv } from '../../workers/settings/grader-settings.ts';
import { driverPrograms } from '../support/driver-programs.ts';
import { withBuiltFiles } from '../support/grade-folder.ts';
import { faultKeys, kernelGrade } from '../support/kernel-grade.ts';
import { openRunner } from '../support/run-programs.ts';

const [folder] = process.argv.slice(2);
const settings = graderSettingsFromEnv(process.env);
const grader = await openGrader(settings);
const run = await openRunner(settings);
if (folder) await mkdir(folder, { recursive: true });

const possible = driverPrograms.filter(({ needsGpu }) => !needsGpu || grader.lane === 'gpu');
await Promise.all(
  possible.map(({ name, source, status, faults }) =>
    withBuiltFiles(grader, { files: { [`${name}.cu`]: source } }, async (built) => {
      const grade = kernelGrade(await grader.examine(built, 'driver'), name);
      const got = [grade.status, ...faultKeys(grade)].join(' ');
      const isRight = got === [status, ...faults].join(' ');
      const doubts = grade.doubts.map(({ message }) => message).join(' ');
      console.log(`${isRight ? 'As expected' : 'UNEXPECTED'}, ${name}: ${got}. ${doubts}`);
      if (!isRight) process.exitCode = 1;
      const [observed] = folder ? await run(built) : [];
      if (folder && observed) await writeFile(join(folder, `${name}.jsonl`), observed.traceText);
    }),
  ),
);
