import { dirname, join, relative } from 'node:path';
import type { Outline } from '../../../source/cuda/outline.ts';
import { isTranslationUnit } from '../../../source/cuda/read-sources.ts';

/** A source file with the repository's headers that it pulls in. */
export interface Unit {
  file: string;
  isCuda: boolean;
  mentionsKernels: boolean;
  /** Folders in which its includes were found, other than beside the including file. */
  includeFolders: string[];
  /** Every name after `#include`, the system's too. */
  includes: string[];
  /** The source itself and the repository files that it includes. */
  files: string[];
  defines: Set<string>;
  declares: Set<string>;
}

/** What it takes to build a `main` with no build file. */
export interface PlainProgram {
  main: Unit;
  /** Sources with no `main` that define something it declares, nearest first. */
  companions: Unit[];
}

export const unitsOf = ({ main, companions }: PlainProgram): Unit[] => [main, ...companions];
export const filesOf = (program: PlainProgram): string[] => unitsOf(program).flatMap(({ files }) => files);

const distance = (from: string, to: string) => relative(dirname(from), dirname(to)).split('/').filter(Boolean).length;

function nearest<T extends { file: string }>(from: string, candidates: T[]): T[] {
  const least = Math.min(...candidates.map(({ file }) => distance(from, file)));
  return candidates.filter(({ file }) => distance(from, file) === least);
}

function unitOf(source: Outline, outlines: Map<string, Outline>): Unit {
  const parts = new Set([source]);
  const includeFolders = new Set<string>();
  for (const { file, includes, angledIncludes } of parts) {
    for (const name of includes) {
      const beside = outlines.get(join(dirname(file), name));
      const elsewhere = () => [...outlines.values()].filter((other) => `/${other.file}`.endsWith(`/${name}`));
      const header = beside ?? nearest(file, elsewhere())[0];
      if (!header) continue;
      parts.add(header);
      if (!beside || angledIncludes.includes(name)) includeFolders.add(join(header.file.slice(0, -name.length), '.'));
    }
  }
  const all = [...parts];
  return {
    file: source.file,
    isCuda: source.file.toLowerCase().endsWith('.cu') || all.some(({ isCuda }) => isCuda),
    mentionsKernels: all.some(({ mentionsKernels }) => mentionsKernels),
    includeFolders: [...includeFolders],
    includes: all.flatMap(({ includes }) => includes),
    files: all.map(({ file }) => file),
    defines: new Set(all.flatMap(({ defines }) => defines)),
    declares: new Set(all.flatMap(({ declares }) => declares)),
  };
}

function companionsOf(main: Unit, libraries: Unit[]): Unit[] {
  const chosen = new Set([main]);
  for (const unit of chosen) {
    for (const name of unit.declares) {
      if (unit.defines.has(name) || main.defines.has(name)) continue;
      // A source that is #included is already part of the program.
      const definers = libraries.filter(({ file, defines }) => defines.has(name) && !main.files.includes(file));
      for (const definer of nearest(main.file, definers)) chosen.add(definer);
    }
  }
  return [...chosen].slice(1).sort((a, b) => distance(main.file, a.file) - distance(main.file, b.file));
}

/** The sources among `files`, in order, each followed by the repository's headers that it pulls in. */
export function withHeaders(files: string[], outlines: Outline[]): string[] {
  const byFile = new Map(outlines.map((outline) => [outline.file, outline]));
  const sources = files.flatMap((file) => byFile.get(file) ?? []);
  return [...new Set(sources.flatMap((source) => unitOf(source, byFile).files))];
}

/** One program for each source with a `main`, apart from those that have nothing to do with CUDA. */
export function plainPrograms(outlines: Outline[]): PlainProgram[] {
  const byFile = new Map(outlines.map((outline) => [outline.file, outline]));
  const units = outlines.filter(({ file }) => isTranslationUnit(file)).map((outline) => unitOf(outline, byFile));
  const hasMain = ({ file }: Unit) => byFile.get(file)?.hasMain === true;
  const libraries = units.filter((unit) => !hasMain(unit));
  return units
    .filter(hasMain)
    .map((main) => ({ main, companions: companionsOf(main, libraries) }))
    .filter(({ main, companions }) => [main, ...companions].some(({ isCuda }) => isCuda));
}
