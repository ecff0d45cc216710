import { join } from 'node:path';
import type { SourceKernel } from '../../programs/built.ts';
import { readText } from '../../system/read-text.ts';
import { type Outline, outline } from './outline.ts';

const maxSourceBytes = 2 ** 20;

export const isTranslationUnit = (file: string): boolean => /\.(cu|c|cc|cpp|cxx)$/i.test(file);
const isHeader = (file: string) => /\.(cuh|h|hh|hpp|hxx|inl|inc|tpp)$/i.test(file);
export const isSource = (file: string): boolean => isTranslationUnit(file) || isHeader(file);

/** Outlines the C, C++ and CUDA files among `files`, which are regular files relative to `root`. */
export async function readSources(root: string, files: string[]): Promise<Outline[]> {
  const outlines: Outline[] = [];
  for (const file of files.filter(isSource)) {
    const found = await outline(file, await readText(join(root, file), maxSourceBytes));
    if (found) outlines.push(found);
  }
  return outlines;
}

/** Every kernel with a body. A comment on its prototype counts, since that is where many document it. */
export function sourceKernels(outlines: Outline[]): SourceKernel[] {
  const prototypes = outlines.flatMap(({ kernels }) => kernels.filter(({ hasBody }) => !hasBody));
  const documented = new Set(prototypes.filter(({ commented }) => commented).map(({ name }) => name));
  return outlines.flatMap(({ file, kernels }) =>
    kernels
      .filter(({ hasBody }) => hasBody)
      .map(({ name, line, endLine, commented, parameters, traits }) => ({
        name,
        file,
        line,
        endLine,
        commented: commented || documented.has(name),
        parameters,
        traits,
      })),
  );
}
