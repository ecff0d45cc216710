import { existsSync } from 'node:fs';
import { copyFile, mkdir, readFile, realpath, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { packageRoot } from '../../workers/system/package-root.ts';
import { temporaryFolder } from './temporary-folder.ts';

/** A folder that loses, in a power cut, every write and every name that was not synced. */
export interface SimulatedDisk {
  root: string;
  /** The environment in which a program's syncs count. */
  env: Record<string, string>;
  /** Lines such as `write PATH`, `sync PATH` and `answer 202`, in order. */
  journal(): Promise<string[]>;
  /** Has the program killed as soon as it next sends a 202. */
  killAtNext202(): Promise<void>;
  /** Makes every later sync fail. */
  breakDown(): Promise<void>;
  /** Replaces the folder's content with what was synced. The program must have ended. */
  cutPower(): Promise<void>;
}

const linesOf = async (file: string): Promise<string[]> =>
  existsSync(file) ? (await readFile(file, 'utf8')).split('\n').filter(Boolean) : [];

export async function simulatedDisk(): Promise<SimulatedDisk> {
  const root = await realpath(await temporaryFolder());
  const state = await temporaryFolder();
  const library = join(state, 'simulated-disk.so');
  await execa('gcc', ['-shared', '-fPIC', '-o', library, join(packageRoot, 'test/support/simulated-disk.c'), '-ldl']);

  /** A file or a folder whose name was synced, and whose content was not, comes back empty. */
  async function rebuild(folder: string, folderIdentity: string): Promise<void> {
    await mkdir(folder);
    for (const line of await linesOf(join(state, folderIdentity))) {
      const [identity = '', kind, name = ''] = line.split('\t');
      const path = join(folder, name);
      if (kind === 'folder') await rebuild(path, identity);
      else if (existsSync(join(state, identity))) await copyFile(join(state, identity), path);
      else await writeFile(path, '');
    }
  }

  return {
    root,
    // With io_uring, Node would sync without calling the C library.
    env: { LD_PRELOAD: library, DISK_ROOT: root, DISK_STATE: state, UV_USE_IO_URING: '0' },
    journal: () => linesOf(join(state, 'journal')),
    killAtNext202: () => writeFile(join(state, 'cut-at-202'), ''),
    breakDown: () => writeFile(join(state, 'broken'), ''),
    async cutPower() {
      await rm(root, { recursive: true });
      await rebuild(root, 'root');
    },
  };
}
