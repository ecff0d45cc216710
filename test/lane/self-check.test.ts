import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { openGrader } from '../../workers/grader/open-grader.ts';
import type { Job } from '../../workers/sandbox/job/sandbox.ts';
import { openSandbox } from '../../workers/sandbox/open-sandbox.ts';
import { cpuSettings } from '../support/cpu-grader.ts';

it('passes on a sound lane, and names the fault of one that miscounts or does not run', async () => {
  const real = await openSandbox(cpuSettings.sandbox);
  let fault: 'miscounts' | 'dead' | null = null;
  async function run(job: Job) {
    if (fault === 'dead') return real.run({ ...job, command: ['sh', '-c', 'echo fallen off the bus >&2; exit 1'] });
    const outcome = await real.run(job);
    if (fault === 'miscounts') {
      const sums = join(job.collectInto ?? '', '0.2.bin');
      await writeFile(sums, (await readFile(sums)).fill(0x3f, 8000, 8004));
    }
    return outcome;
  }
  const grader = await openGrader(cpuSettings, { name: real.name, run });

  await expect(grader.checkHealth?.()).resolves.toBeUndefined();
  fault = 'miscounts';
  await expect(grader.checkHealth?.()).rejects.toThrow(/A known kernel gave 0\.747\d* instead of -?\d+ on/);
  fault = 'dead';
  await expect(grader.checkHealth?.()).rejects.toThrow('fallen off the bus');
  fault = null;
  await expect(grader.checkHealth?.()).resolves.toBeUndefined();
});
