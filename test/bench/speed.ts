// Warpgrade beside two shell-script ways of grading, on the same submissions: speed [ALONE] [AT-ONCE] [FOR-BASELINES]
import { availableParallelism } from 'node:os';
import { openSandbox } from '../../workers/sandbox/open-sandbox.ts';
import { graderSettingsFromEnv } from '../../workers/settings/grader-settings.ts';
import { baselines, timeBaseline } from './speed/baselines.ts';
import { samplesOf } from './speed/class.ts';
import { type Figures, tableOf } from './speed/figures.ts';
import { openMeter } from './speed/meter.ts';
import { timeService } from './speed/service.ts';

const [alone = 5, atOnce = 40, forBaselines = 4] = process.argv.slice(2).map(Number);
const settings = graderSettingsFromEnv(process.env);
const sandbox = await openSandbox(settings.sandbox);
const meter = await openMeter(settings, sandbox);
const { lane, architecture } = meter.grader;
console.log(`${lane} lane, ${architecture}, ${sandbox.name}, ${availableParallelism()} cores`);

const ours = await timeService(meter, await samplesOf(alone), await samplesOf(atOnce, alone));
const { documentsOnly, oneFile } = ours.again;
console.log(
  `The same student again: ${documentsOnly.toFixed(1)} s for a new README, ${oneFile.toFixed(1)} s for one changed file`,
);
console.log(`One by one: ${ours.idle.map(({ seconds }) => seconds.toFixed(1)).join(', ')} s`);
console.log(`\n${tableOf([ours], lane === 'gpu')}\n`);

if (lane !== 'gpu') console.log('The baselines need a GPU.');
else if (forBaselines > 0) {
  const others: Figures[] = [];
  for (const baseline of baselines) {
    others.push(await timeBaseline(baseline, await samplesOf(forBaselines), { sandbox, architecture }));
  }
  console.log(tableOf([...others, ours], true));
}
