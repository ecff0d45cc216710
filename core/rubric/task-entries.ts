import { isPlainObject, memoize, omit, once, pick } from 'es-toolkit';
import { parse } from 'yaml';
import type { z } from 'zod';
import type { PartVersions, TaskId } from '../evidence/evidence.ts';
import { type TaskDefinition, versionOf } from '../tasks/definition.ts';
import { formsOf, referencePathOf, taskDescriptionSchema } from '../tasks/described/description.ts';
import { builtInPackNames, builtInText, defaultPackName, defaultPackValues, packFileName } from './built-in-files.ts';
import { inEachLanguage, namesAsTable, type Table, tableOf } from './raw-values.ts';
import type { Issue } from './read-yaml.ts';
import { taskEntrySchema } from './rubric-schema.ts';

/** Where a pack.yml is read from. */
export interface Surroundings {
  /** The text of one of the pack's files, by its path in the pack. */
  textOf(path: string): string | undefined;
  versions?: PartVersions;
  isBuiltIn?: boolean;
  /** Only scoring will use the result, so a task that has its `version` needs no description. */
  isForScoring?: boolean;
  wording?: z.core.$ZodErrorMap;
}

/** One task of a pack.yml: its entry for the rubric, which is not validated yet, and its definition for the grader. */
export interface ReadTask {
  entry: unknown;
  definition: TaskDefinition | null;
  issues: Issue[];
}

const entryKeys = Object.keys(taskEntrySchema.shape);
const descriptionKeys = Object.keys(taskDescriptionSchema.shape);
const isDescribed = (given: Table): boolean => descriptionKeys.some((key) => key in given);

const mistake = (path: PropertyKey[], message: string): Issue => ({ code: 'custom', path, message });

function entryOf(id: TaskId, given: Table, definition: TaskDefinition | null): Table {
  const version = definition ? versionOf(definition) : (given.version ?? '');
  return { weight: 1, sharedMemory: 'none', ...given, title: inEachLanguage(given.title ?? id), version };
}

function describedTask(id: TaskId, given: Table, { textOf, isBuiltIn = false, wording }: Surroundings): ReadTask {
  const forScoring = omit(pick(given, entryKeys), ['from']);
  const parsed = taskDescriptionSchema.safeParse(omit(given, entryKeys), wording && { error: wording });
  if (!parsed.success) return { entry: entryOf(id, forScoring, null), definition: null, issues: parsed.error.issues };

  const paths = formsOf(parsed.data).map((form) => referencePathOf(id, form));
  const references = paths.map((path) => ({ path, source: textOf(path) ?? '' }));
  const absent = new Set(references.filter(({ source }) => source.trim() === '').map(({ path }) => path));
  const issues = [...absent].map((path) => mistake(['reference'], `the pack has no file ${path}, or it is empty`));
  const definition = { id, description: parsed.data, references, isFromLibrary: isBuiltIn };
  return { entry: entryOf(id, forScoring, definition), definition, issues };
}

export interface LibraryTask {
  pack: string;
  entry: Table;
  definition: TaskDefinition;
}

/** The tasks that a built-in pack defines itself, without those that it takes from another. */
const tasksDefinedIn = memoize((pack: string): LibraryTask[] => {
  const textOf = (path: string) => builtInText(pack, path);
  const values = pack === defaultPackName ? defaultPackValues : tableOf(parse(textOf(packFileName) ?? ''));
  return Object.entries(tableOf(namesAsTable(values.tasks))).flatMap(([id, value]): LibraryTask[] => {
    const given = tableOf(value);
    if (!isDescribed(given)) {
      const definition = { id, description: null };
      return pack === defaultPackName ? [{ pack, entry: entryOf(id, given, definition), definition }] : [];
    }
    const { entry, definition, issues } = describedTask(id, given, { textOf, isBuiltIn: true });
    if (!definition || issues.length > 0) throw new Error(`${id} in the pack ${pack}: ${JSON.stringify(issues)}`);
    return [{ pack, entry: tableOf(entry), definition }];
  });
});

const libraryPacks = once(() => [...new Set([defaultPackName, ...builtInPackNames()])]);

export const libraryTasks = (): LibraryTask[] => libraryPacks().flatMap((pack) => tasksDefinedIn(pack));

/** Reads no more packs than it has to, since every process starts by looking up the tasks of the default pack. */
function findInLibrary(id: TaskId, from: unknown): LibraryTask | undefined {
  for (const pack of libraryPacks().filter((name) => from === undefined || name === from)) {
    const found = tasksDefinedIn(pack).find(({ definition }) => definition.id === id);
    if (found) return found;
  }
  return undefined;
}

export function readTask(id: TaskId, value: unknown, surroundings: Surroundings): ReadTask {
  if (value !== null && !isPlainObject(value)) return { entry: value, definition: null, issues: [] };
  const given = tableOf(value);
  if (isDescribed(given)) return describedTask(id, given, surroundings);

  // A rubric that was made from a pack names that pack's own tasks by their version alone.
  const isOfAnotherPack = given.version !== undefined && given.from === undefined;
  const found = isOfAnotherPack ? undefined : findInLibrary(id, given.from);
  if (found) {
    const { pack, entry, definition } = found;
    return { entry: entryOf(id, { ...entry, ...given, from: pack }, definition), definition, issues: [] };
  }
  const entry = entryOf(id, given, null);
  if (isOfAnotherPack && surroundings.isForScoring) return { entry, definition: null, issues: [] };
  const known = libraryTasks().map(({ definition }) => definition.id);
  const message = `describe this task with sizes, inputs and outputs, or choose a built-in one: ${known.join(', ')}`;
  return { entry, definition: null, issues: [mistake([], message)] };
}
