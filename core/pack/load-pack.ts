import { readdir, readFile, stat } from 'node:fs/promises';
import { basename, dirname, join, posix } from 'node:path';
import type { Lang } from '../language.ts';
import { packMistakes } from '../messages/service/rubric-mistakes.ts';
import { builtInFolder, builtInPackNames, packFileName } from '../rubric/built-in-files.ts';
import { checkLimits, type Pack, PackError, parsePack } from './pack.ts';

export { builtInPackNames };

/** Anything else in a pack's folder, such as the instructor's notes or the students' work, is not part of the pack. */
const partsOfAPack = [packFileName, 'tasks', 'solution', 'starter', 'tests'];

async function readPackFolder(root: string, lang: Lang): Promise<Map<string, Buffer>> {
  const files = new Map<string, Buffer>();
  let bytes = 0;
  async function visit(folder: string): Promise<void> {
    for (const entry of await readdir(join(root, folder), { withFileTypes: true })) {
      const path = posix.join(folder, entry.name);
      if (folder === '' ? !partsOfAPack.includes(path) : entry.name.startsWith('.')) continue;
      if (entry.isDirectory()) {
        await visit(path);
        continue;
      }
      if (!entry.isFile()) throw new PackError(packMistakes.notAFile(path)[lang]);
      bytes += (await stat(join(root, path))).size;
      checkLimits(path, files.size + 1, bytes, lang);
      files.set(path, await readFile(join(root, path)));
    }
  }
  await visit('');
  return files;
}

/** Reads a built-in pack by its name, or any other by its folder. A folder named like a built-in pack needs `./`. */
export async function loadPack(nameOrFolder: string, lang: Lang = 'en'): Promise<Pack> {
  const names = builtInPackNames();
  const isBuiltIn = names.includes(nameOrFolder);
  const given = basename(nameOrFolder) === packFileName ? dirname(nameOrFolder) : nameOrFolder;
  const folder = isBuiltIn ? builtInFolder(nameOrFolder) : given;
  const found = await stat(folder).catch(() => null);
  if (!found?.isDirectory()) throw new PackError(packMistakes.noSuchPack(nameOrFolder, names.join(', '))[lang]);
  return parsePack(await readPackFolder(folder, lang), lang, { isBuiltIn });
}
