import type { TaskId } from '../evidence/evidence.ts';
import type { Lang, Localised } from '../language.ts';
import { printable } from '../messages/findings/render.ts';
import { packMistakes } from '../messages/service/rubric-mistakes.ts';
import { defaultRubricText, packFileName } from '../rubric/built-in-files.ts';
import { textSchema } from '../rubric/criterion-schema.ts';
import { type PackFile, parsePackFile, RubricError } from '../rubric/pack-file.ts';
import { libraryTasks } from '../rubric/task-entries.ts';

export { RubricError as PackError };

/** All that defines an assignment. It is plain data, so that it can be sent to another process. */
export interface Pack extends PackFile {
  /** The contents of each file in Base64, by its path. They include the solution and hidden tests: never show them. */
  files: Record<string, string>;
}

/** Paths are relative to the pack's folder, with `/` between their parts. */
export type PackFiles = ReadonlyMap<string, Uint8Array | string>;

export const packLimits = { files: 500, mebibytes: 16, packFileKibibytes: 256 };

/** Throws once the files so far, of which `path` is the last, are more than a pack may hold. */
export function checkLimits(path: string, count: number, bytes: number, lang: Lang): void {
  const { files, mebibytes } = packLimits;
  if (count > files) throw new RubricError(packMistakes.tooMany(files)[lang]);
  if (bytes > mebibytes * 2 ** 20) throw new RubricError(packMistakes.tooLarge(printable(path), mebibytes)[lang]);
}

function isSafePath(path: string, files: PackFiles): boolean {
  const parts = path.split('/');
  const isInsideAFile = parts.some((_, end) => files.has(parts.slice(0, end).join('/')));
  const isPlain = path.length <= 200 && !/[\p{Cc}\\]/u.test(path);
  return isPlain && !isInsideAFile && parts.every((part) => !['', '.', '..'].includes(part));
}

function checkedFiles(given: PackFiles, lang: Lang): Map<string, Buffer> {
  const files = new Map<string, Buffer>();
  let bytes = 0;
  for (const [path, contents] of given) {
    if (!isSafePath(path, given)) throw new RubricError(packMistakes.badPath(printable(path.slice(0, 200)))[lang]);
    bytes += Buffer.byteLength(contents);
    checkLimits(path, given.size, bytes, lang);
    files.set(path, Buffer.from(contents));
  }
  return files;
}

function packOf(given: PackFiles, lang: Lang, isBuiltIn: boolean): Pack {
  const files = checkedFiles(given, lang);
  const packFile = files.get(packFileName);
  if (!packFile) throw new RubricError(packMistakes.noPackFile()[lang]);
  const { packFileKibibytes: most } = packLimits;
  if (packFile.length > most * 1024) throw new RubricError(packMistakes.packFileTooLarge(most)[lang]);

  const textOf = (path: string) => files.get(path)?.toString('utf8');
  const encoded = [...files.keys()].sort().map((path) => [path, files.get(path)?.toString('base64')]);
  return { ...parsePackFile(String(packFile), { textOf, isBuiltIn }, lang), files: Object.fromEntries(encoded) };
}

/** Makes a pack of its files. A `PackError` has one line for each mistake, which starts with its file and line. */
export function parsePack(files: PackFiles, lang: Lang = 'en', { isBuiltIn = false } = {}): Pack {
  try {
    return packOf(files, lang, isBuiltIn);
  } catch (error) {
    if (!(error instanceof RubricError)) throw error;
    throw new RubricError(error.message.replace(/^(?=\S+ \d+: )/gm, `${packFileName}: `), { cause: error });
  }
}

/** The pack whose only file is this text, so all of its tasks are built-in ones. Mistakes name no file. */
export const packFromRubric = (text: string, lang: Lang = 'en'): Pack =>
  packOf(new Map([[packFileName, text]]), lang, false);

/** A pack's files, or those under one of its folders by their paths there. `parsePack` rebuilds the pack from them all. */
export function filesOf({ files }: Pick<Pack, 'files'>, folder?: string): Map<string, Buffer> {
  const prefix = folder ? `${folder}/` : '';
  const inside = Object.entries(files).filter(([path]) => path.startsWith(prefix));
  return new Map(inside.map(([path, contents]) => [path.slice(prefix.length), Buffer.from(contents, 'base64')]));
}

/** The built-in tasks, of which any pack may list any. */
export const taskLibrary = (): { id: TaskId; pack: string; title: Localised }[] =>
  libraryTasks().map(({ pack, entry, definition }) => ({
    id: definition.id,
    pack,
    title: textSchema.parse(entry.title),
  }));

/** For `taskTitles` in the evidence. The engine's own tasks are in the vocabulary of reports already. */
export function taskTitlesOf({ rubric, tasks }: Pack): Record<TaskId, string[]> {
  const described = tasks.filter(({ description }) => description !== null);
  return Object.fromEntries(described.map(({ id }) => [id, Object.values(rubric.tasks[id]?.title ?? {})]));
}

export const defaultPack: Pack = packFromRubric(defaultRubricText);
