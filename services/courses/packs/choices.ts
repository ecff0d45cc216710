import { mapValues, omit } from 'es-toolkit';
import type { FastifyRequest } from 'fastify';
import { parse, stringify } from 'yaml';
import { totalNameOf } from '../../../core/course/total.ts';
import { CheckoutError } from '../../../core/git/checkout-error.ts';
import type { Lang } from '../../../core/language.ts';
import { packChoiceMistakes } from '../../../core/messages/service/packs.ts';
import { builtInPackNames, loadPack } from '../../../core/pack/load-pack.ts';
import type { Pack } from '../../../core/pack/pack.ts';
import { filesOf, PackError, packFromRubric, parsePack, taskLibrary } from '../../../core/pack/pack.ts';
import { packFileName } from '../../../core/rubric/built-in-files.ts';
import { parsePackFile } from '../../../core/rubric/pack-file.ts';
import { plainYaml } from '../../../core/rubric/plain-yaml.ts';
import { namesAsTable, tableOf } from '../../../core/rubric/raw-values.ts';
import type { Rubric } from '../../../core/rubric/rubric-schema.ts';
import type { TokenHolder } from '../../http/caller.ts';
import { requirePerson } from '../../http/caller.ts';
import { askedLang, forbidden, invalidField, Refusal, unknownAssignment } from '../../http/errors.ts';
import { fileOf } from '../../http/forms.ts';
import type { Database } from '../../storage/database.ts';
import { assignmentScope } from '../access.ts';
import { isOutOfSight } from '../sight.ts';
import { readPack } from '../stored-packs.ts';
import type { Library, PackChoice } from './contract.ts';
import { packInArchive, packText } from './pack-archives.ts';

/** `pack` with another pack.yml. */
const withPackText = (pack: Pack, text: string, lang: Lang): Pack =>
  parsePack(new Map<string, Uint8Array | string>(filesOf(pack)).set(packFileName, text), lang);

/** `pack` with another rubric. A rubric names the pack's own tasks by their version alone, so they keep their descriptions. */
export function withRubric(pack: Pack, rubric: Rubric, lang: Lang): Pack {
  const written = tableOf(namesAsTable(tableOf(parse(plainYaml(packText(pack)))).tasks));
  const tasks = mapValues(rubric.tasks, (entry, id) => (entry.from ? entry : { ...tableOf(written[id]), ...entry }));
  return withPackText(pack, stringify({ ...omit(rubric, ['versions']), tasks }), lang);
}

/** Line numbers mean nothing to a caller who sent no text. */
export function withoutLines<Result>(read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof PackError)) throw error;
    throw new PackError(error.message.replace(/^(pack\.yml: )?\S+ \d+: /gm, ''), { cause: error });
  }
}

/** Reads a rubric that is meant for `pack`. Criteria on tests and speed are checked against that pack's files. */
export function rubricFor(pack: Pack, given: string | object, lang: Lang): Rubric {
  const surroundings = { textOf: () => undefined, isForScoring: true, versions: pack.rubric.versions ?? {} };
  const read = (text: string) => parsePackFile(text, surroundings, lang).rubric;
  return typeof given === 'string' ? read(given) : withoutLines(() => read(stringify(given)));
}

export interface Chooser {
  db: Database;
  holder: TokenHolder;
  lang: Lang;
}

async function packOfAnother({ db, holder }: Chooser, slug: string): Promise<Pack> {
  const source = await assignmentScope(db, holder, slug);
  if (isOutOfSight(source)) throw unknownAssignment(slug);
  if (source.role !== 'instructor') throw forbidden("Only its instructors copy an assignment's pack.");
  return readPack(db, source.assignment.packDigest);
}

async function packFrom(chooser: Chooser, choice: PackChoice, current: Pack): Promise<Pack> {
  const { lang } = chooser;
  const { builtIn, tasks, report, yaml, rubric, copyOf, file } = choice;
  if ([builtIn, tasks, yaml, rubric, copyOf, file].filter((each) => each !== undefined).length !== 1) {
    throw invalidField('pack', packChoiceMistakes.notOne);
  }
  if (file) return packInArchive(await fileOf(file), lang);
  if (copyOf !== undefined) return packOfAnother(chooser, copyOf);
  if (yaml !== undefined) return withPackText(current, yaml, lang);
  if (rubric) return withoutLines(() => withRubric(current, rubricFor(current, rubric, lang), lang));
  if (tasks) {
    if (tasks.length === 0) throw new PackError(packChoiceMistakes.noTask[lang]);
    const text = stringify({ tasks: [...new Set(tasks)], ...(report && { profiling: {} }) });
    return withoutLines(() => packFromRubric(text, lang));
  }
  // `loadPack` would take any other name for a folder of this server.
  const name = builtInPackNames().find((each) => each === builtIn);
  if (!name) throw new PackError(`${packChoiceMistakes.builtIn[lang]} ${builtInPackNames().join(', ')}`);
  return loadPack(name, lang);
}

/** The pack that an instructor asks for. `current` is the one whose other files an edit of pack.yml keeps. */
export async function chosenPack(chooser: Chooser, choice: PackChoice, current: Pack): Promise<Pack> {
  try {
    return await packFrom(chooser, choice, current);
  } catch (error) {
    if (error instanceof CheckoutError) throw new Refusal(400, 'invalid-pack', error.messageIn(chooser.lang));
    throw error instanceof PackError ? new Refusal(400, 'invalid-pack', error.message) : error;
  }
}

export const chooserOf = (db: Database, request: FastifyRequest): Chooser => ({
  db,
  holder: requirePerson(request),
  lang: askedLang(request),
});

export async function readLibrary(lang: Lang): Promise<Library> {
  const describe = async (name: string) => {
    const { rubric } = await loadPack(name);
    return { name, title: rubric.title?.[lang] ?? totalNameOf(rubric) ?? name, tasks: Object.keys(rubric.tasks) };
  };
  return {
    packs: await Promise.all(builtInPackNames().map(describe)),
    tasks: taskLibrary().map((task) => ({ ...task, title: task.title[lang] })),
  };
}
