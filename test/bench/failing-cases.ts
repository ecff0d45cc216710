// Checks that the failing case of each kind of host fault fails, and passes once fixed. Faults of order need a GPU.
import { openGrader } from '../../workers/grader/open-grader.ts';
import { graderSettingsFromEnv } from '../../workers/settings/grader-settings.ts';
import { withBuiltFiles } from '../support/grade-folder.ts';
import { orderFaults, transferFaults, withFix } from '../support/host-faults.ts';
import { kernelGrade } from '../support/kernel-grade.ts';
import { runFailingCases } from '../support/run-failing-cases.ts';

const settings = graderSettingsFromEnv(process.env);
const grader = await openGrader(settings);

await Promise.all(
  [...transferFaults, ...(grader.lane === 'gpu' ? orderFaults : [])].map(async (fault) => {
    const files = { [`${fault.name}.cu`]: fault.source };
    const evidence = await withBuiltFiles(grader, { files }, (built) => grader.examine(built, 'cases'));
    const [given] = kernelGrade(evidence, fault.name).faults.flatMap(({ failingCase }) => failingCase ?? []);
    if (!given) throw new Error(`${fault.name} got no failing case.`);
    const fixed = { name: 'fixed.cu', source: withFix(given.source, fault).replace(given.name, 'fixed.cu') };
    const [before, after] = await runFailingCases([given, fixed], files, grader, settings);
    console.log(`${fault.name}: ${before?.output.trim()}; once fixed, ${after?.output.trim()}`);
    if (before?.status !== 1 || after?.status !== 0) process.exitCode = 1;
  }),
);
