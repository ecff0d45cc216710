import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { openGrader } from '../../workers/grader/open-grader.ts';
import type { Job } from '../../workers/sandbox/job/sandbox.ts';
import { openSandbox } from '../../workers/sandbox/open-sandbox.ts';
import { cpuSettings } from '../support/cpu-grader.ts';
import { withBuiltFiles } from '../support/grade-folder.ts';
import { sumAfter } from './greedy.ts';

it('runs a program again when others have filled the device, and does not charge for it', async () => {
  const real = await openSandbox(cpuSettings.sandbox);
  let runs = 0;
  // A full device refuses what our own cap would, without the recorder's mark.
  async function run(job: Job) {
    if (!job.command.join().includes('WARPGRADE_RECORD') || ++runs > 1) return real.run(job);
    const outcome = await real.run({ ...job, env: { ...job.env, WARPGRADE_DEVICE_BYTES: '1' } });
    const trace = join(job.collectInto ?? '', 'trace.jsonl');
    await writeFile(trace, (await readFile(trace, 'utf8')).replaceAll('"refused":true', '"refused":false'));
    return outcome;
  }
  const grader = await openGrader(cpuSettings, { name: real.name, run });
  const files = { 'sum.cu': sumAfter('') };
  const { solutions, facts } = await withBuiltFiles(grader, { files }, (built) => grader.examine(built, 'seed'));
  expect(runs).toBe(2);
  expect(solutions).toMatchObject([{ kernel: 'vectorAdd', status: 'correct' }]);
  expect(facts.map(({ code }) => code)).not.toContain('memory-limit');
});
