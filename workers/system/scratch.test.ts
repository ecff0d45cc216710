import { mkdir, readdir, symlink, utimes } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { expect, it } from 'vitest';
import { temporaryFolder } from '../../test/support/temporary-folder.ts';
import { sweepScratch, withScratch } from './scratch.ts';

it('sweeps only the scratch folders that nobody has touched for long', async () => {
  const canary = await temporaryFolder({ note: 'canary' });
  const parent = await temporaryFolder({ 'warpgrade-scratch-dead/key': '', 'someone-elses/file': '' });
  await symlink(canary, join(parent, 'warpgrade-scratch-dead/link'));
  await mkdir(join(parent, 'warpgrade-scratch-fresh'));
  await withScratch(async (own) => {
    const yesterday = new Date(Date.now() - 86_400_000);
    for (const name of ['warpgrade-scratch-dead', 'someone-elses', basename(own)]) {
      await utimes(join(parent, name), yesterday, yesterday);
    }
    await sweepScratch(parent);
    expect(new Set(await readdir(parent))).toEqual(
      new Set(['someone-elses', 'warpgrade-scratch-fresh', basename(own)]),
    );
  }, parent);
  expect(await readdir(canary)).toEqual(['note']);
});
