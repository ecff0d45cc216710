import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { packageRoot } from '../../workers/system/package-root.ts';
import { cpuGrader, cpuSettings } from '../support/cpu-grader.ts';
import { openRunner, withBuilt } from '../support/run-programs.ts';

it('prints what an H100 prints, for every instruction and runtime call that the programs try', async () => {
  const source = join(packageRoot, 'test/lane/programs');
  const runs = await withBuilt(await cpuGrader(), source, await openRunner(cpuSettings));
  expect(runs.map(({ program }) => program.path).sort()).toEqual(['instructions', 'linked', 'runtime']);
  for (const { program, run, shortfall } of runs) {
    expect(shortfall).toBeNull();
    expect(run.output).toBe(await readFile(join(packageRoot, `test/fixtures/h100/lane/${program.path}.txt`), 'utf8'));
  }
});
