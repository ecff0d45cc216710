import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { CheckoutError } from '../../../core/git/checkout-error.ts';
import { isPdf } from '../../../workers/source/documents.ts';
import { readCudaFiles } from '../../../workers/stages/unpack/cuda-files.ts';
import { topOf } from '../../../workers/stages/unpack/open-inner.ts';
import { isMakefile, isReadme, listFiles } from '../../../workers/system/list-files.ts';
import { plainWords } from '../../connections/common/plain-words.ts';
import { readClass } from './read-class.ts';

const manyStudents = (names: string[]) =>
  new CheckoutError('many-students', { count: names.length, names: names.slice(0, 3).join(', ') });

/** Throws if the names in a folder are those of an LMS's download or of GitHub Classroom, for several students. */
export async function refuseDownloadOfClass(folder: string): Promise<void> {
  const { layout, handIns } = await readClass(folder);
  const names = handIns.map(({ sender }) => sender.name);
  // One student's `lab_1_256_a.cu` and `lab_2_256_b.cu` look like Canvas's names, but all for the same person.
  const count = layout === 'canvas' ? new Set(names).size : names.length;
  if (layout !== 'folders' && count > 1) throw manyStudents(names);
}

/** Whether a folder is one project: a repository, or something with a build file of its own. */
export async function isOneProject(folder: string): Promise<boolean> {
  const isBuildFile = (name: string) => isMakefile(name) || name === 'CMakeLists.txt' || name === 'warpgrade.yml';
  return existsSync(join(folder, '.git')) || (await readdir(folder)).some(isBuildFile);
}

/** The words with which one student names the parts and the versions of their work. */
const partWord =
  /^(src|source|include|lib|common|comun|tests?|bin|build|docs?|cpu|gpu|cuda|old|new|final|backup|copia|copy|naive|tiled|shared|opt.*|base.*|part[es]?|tasks?|tarea|ej.*|exercises?|problema?|labs?|practica|assignment|\d{1,3})$/;
const personWord = /^(students?|estudiantes?|alumn[oa]s?|user|team|equipo|group|grupo|\d{5,})$/;

const wordsOf = (name: string): string[] => plainWords(name).match(/\p{L}+|\d+/gu) ?? [];

/** Whether a folder may be named after a person. What all the names share, as in `lab1-ana`, says nothing. */
function mayBePersons(name: string, names: string[]): boolean {
  const words = wordsOf(name);
  const own = words.filter((word) => !names.every((other) => wordsOf(other).includes(word)));
  return words.some((word) => personWord.test(word)) || !own.some((word) => partWord.test(word));
}

const commonplace = /^(main|kernel|kernels|common|comun|utils?)(\.\w+)?$/i;
const kernelNames = /__global__\s+void\s+(\w+)/g;

/** What one of a tree's top folders has: the names of its CUDA files and kernels, and whether it is a whole hand-in. */
interface Contents {
  name: string;
  marks: Set<string>;
  isWhole: boolean;
}

async function contentsOf(folder: string): Promise<Contents | null> {
  const cuda = await readCudaFiles(folder);
  if (cuda.size === 0) return null;
  const kernels = [...cuda.values()].flatMap((text) => [...text.matchAll(kernelNames)].map(([, name = '']) => name));
  const programs = [...cuda.keys()].filter((path) => /\.cu$/i.test(path)).map((path) => basename(path));
  const hasDocument = (await listFiles(folder)).some((path) => isReadme(path) || isPdf(path));
  const marks = new Set([...kernels, ...programs].filter((mark) => !commonplace.test(mark)));
  return { name: basename(folder), marks, isWhole: hasDocument && new Set(kernels).size >= 3 };
}

/**
 * Throws if a tree's top folders are plainly different people's: they repeat one another, or each is a whole hand-in.
 * Returns their names if that is only possible, and otherwise nothing. The tree's archives have been opened.
 */
export async function refuseFoldersOfClass(tree: string): Promise<string[]> {
  const root = await topOf(tree);
  const entries = await readdir(root, { withFileTypes: true });
  if (await isOneProject(root)) return [];
  const found = await Promise.all(
    entries.flatMap((entry) => (entry.isDirectory() ? contentsOf(join(root, entry.name)) : [])),
  );
  const folders = found.flatMap((each) => each ?? []);
  const repeats = (one: Contents) =>
    folders.some((other) => other !== one && [...one.marks].some((mark) => other.marks.has(mark)));
  const names = folders.map(({ name }) => name);
  const personal = folders.filter(({ name }) => mayBePersons(name, names));
  const alike = personal.filter((each) => each.isWhole || repeats(each));
  // A README at the top speaks for one author.
  const hasReadme = entries.some(({ name }) => isReadme(name));
  if (!hasReadme && alike.length > 1 && alike.length > folders.length / 2) throw manyStudents(names);
  return alike.length > 1 || (!hasReadme && personal.length > 2) ? names : [];
}
