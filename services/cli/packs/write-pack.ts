import { existsSync, readdirSync, statSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { zipSync } from 'fflate';
import type { Lang } from '../../../core/language.ts';
import { authoringMessage } from '../../../core/messages/service/authoring.ts';
import { loadPack } from '../../../core/pack/load-pack.ts';
import { filesOf } from '../../../core/pack/pack.ts';
import { publicPartOf } from '../../../core/pack/public-part.ts';
import { packageRoot } from '../../../workers/system/package-root.ts';
import { writeFiles } from '../../../workers/system/write-files.ts';
import type { Terminal } from '../display/terminal.ts';
import { openPack } from './open-pack.ts';

/** A folder with something in it is refused: files could be overwritten, or private ones handed out with the new ones. */
async function writeNewFolder(folder: string, files: Map<string, Buffer>, lang: Lang): Promise<void> {
  const isFree = !existsSync(folder) || (statSync(folder).isDirectory() && readdirSync(folder).length === 0);
  if (!isFree) throw new Error(authoringMessage('notEmpty', lang, { folder }));
  await writeFiles(folder, files);
}

const listOf = (files: Map<string, Buffer>): string[] => [...files.keys()].map((path) => `  ${path}`);

/** `warpgrade pack new`. */
export async function newPackCommand(folder: string, { lang }: { lang: Lang }, terminal: Terminal): Promise<void> {
  const files = filesOf(await loadPack(join(packageRoot, 'examples/new-pack')));
  await writeNewFolder(folder, files, lang);
  terminal.print([...listOf(files), authoringMessage('created', lang, { folder })].join('\n'));
}

export interface PublicPackOptions {
  out: string;
  lang: Lang;
}

/** `warpgrade pack public`. */
export async function publicPackCommand(named: string, { out, lang }: PublicPackOptions, terminal: Terminal) {
  const files = filesOf(publicPartOf(await openPack(named, lang)));
  if (/\.zip$/i.test(out)) {
    await mkdir(dirname(out), { recursive: true });
    await writeFile(out, zipSync(Object.fromEntries(files)));
  } else await writeNewFolder(out, files, lang);
  terminal.print([...listOf(files), authoringMessage('published', lang, { out })].join('\n'));
}
