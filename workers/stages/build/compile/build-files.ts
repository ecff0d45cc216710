import { basename, dirname, join } from 'node:path';
import { isMakefile, isUnder } from '../../../system/list-files.ts';
import { readText } from '../../../system/read-text.ts';
import { inSandbox } from './compiler-call.ts';
import { parallelJobs, type Step } from './run-plan.ts';

export interface BuildFile {
  kind: 'make' | 'cmake';
  file: string;
  text: string;
  step: Step;
  /** How many other build files lie above it. */
  depth: number;
}

const maxBuildFileBytes = 256 * 1024;
const maxBuildFiles = 64;

const isAbove = (upper: string, lower: string) => dirname(upper) !== dirname(lower) && isUnder(lower, dirname(upper));

/** The Makefiles that have to do with CUDA (a report may have its own); with none, the outermost CMake projects. */
export async function findBuildFiles(tree: string, files: string[], cudaFiles: string[]): Promise<BuildFile[]> {
  async function relevant(isWanted: (file: string) => boolean): Promise<{ file: string; text: string }[]> {
    const named = files.filter(isWanted);
    const onePerFolder = [...new Map(named.map((file) => [dirname(file), file])).values()].slice(0, maxBuildFiles);
    const read = await Promise.all(
      onePerFolder.map(async (file) => ({ file, text: await readText(join(tree, file), maxBuildFileBytes) })),
    );
    return read.filter(
      ({ file, text }) => /nvcc|cuda/i.test(text) || cudaFiles.some((source) => isUnder(source, dirname(file))),
    );
  }
  const share = (count: number) => String(Math.ceil(parallelJobs / count));

  const makefiles = (await relevant(isMakefile)).map((found, _, all) => ({
    ...found,
    depth: all.filter(({ file }) => isAbove(file, found.file)).length,
  }));
  if (makefiles.length > 0) {
    return makefiles.map((found) => {
      const jobs = share(makefiles.filter(({ depth }) => depth === found.depth).length);
      return { ...found, kind: 'make', step: ['make', inSandbox(found.file), jobs] };
    });
  }

  const lists = await relevant((file) => basename(file) === 'CMakeLists.txt');
  const projects = lists.filter((list) => !lists.some(({ file }) => isAbove(file, list.file)));
  return projects.map((found) => {
    const folder = inSandbox(dirname(found.file));
    return {
      ...found,
      kind: 'cmake',
      depth: 0,
      step: ['cmake', folder, join(folder, 'cmake-build'), share(projects.length)],
    };
  });
}

/** Outer Makefiles go first, since they often run the inner ones. */
export function wavesOf(buildFiles: BuildFile[]): Step[][] {
  const depths = [...new Set(buildFiles.map(({ depth }) => depth))].sort((a, b) => a - b);
  return depths.map((wave) => buildFiles.filter(({ depth }) => depth === wave).map(({ step }) => step));
}

/** The build file that answers for `file`: the nearest above it, or else one that names it. */
export function buildFileOf(file: string, buildFiles: BuildFile[]): BuildFile | undefined {
  const above = buildFiles.filter((candidate) => isUnder(file, dirname(candidate.file)));
  return (
    above.sort((a, b) => b.depth - a.depth)[0] ??
    buildFiles.find(({ text }) => text.replace(/#.*/g, '').includes(basename(file)))
  );
}
