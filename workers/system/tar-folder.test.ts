import { readdirSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { temporaryFolder } from '../../test/support/temporary-folder.ts';
import { packFolder, unpackFolder } from './tar-folder.ts';

const names = Array.from({ length: 20 }, (_, index) => `file-${index}`);

it.each([0, 1, 2, 5, 200])('has written every file when it returns, if the archive ends after %i ms', async (ms) => {
  const archive = await buffer(
    packFolder(await temporaryFolder(Object.fromEntries(names.map((name) => [name, name])))),
  );
  async function* lingering(): AsyncGenerator<Buffer> {
    yield archive;
    await sleep(ms);
  }
  const into = await temporaryFolder();
  await unpackFolder(lingering(), into);
  expect(readdirSync(into).sort()).toEqual(names.toSorted());
});

it('fails when its archive does, or is none', async () => {
  async function* lost(): AsyncGenerator<Buffer> {
    yield Buffer.alloc(0);
    throw new Error('Connection lost');
  }
  await expect(unpackFolder(lost(), await temporaryFolder())).rejects.toThrow('Connection lost');
  await expect(unpackFolder([Buffer.alloc(2048, 'x')], await temporaryFolder())).rejects.toThrow(/TAR_/);
});
