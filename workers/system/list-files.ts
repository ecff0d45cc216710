import { readdir } from 'node:fs/promises';
import { basename, join, relative } from 'node:path';

/** The regular files under a folder, relative to it and sorted. */
export async function listFiles(tree: string): Promise<string[]> {
  const entries = await readdir(tree, { recursive: true, withFileTypes: true });
  return entries
    .filter((entry) => entry.isFile())
    .map((entry) => relative(tree, join(entry.parentPath, entry.name)))
    .sort();
}

export const outermostFirst = (files: string[]): string[] =>
  files.toSorted((a, b) => a.split('/').length - b.split('/').length);

export const isUnder = (file: string, folder: string): boolean => folder === '.' || file.startsWith(`${folder}/`);
export const isMakefile = (file: string): boolean => /^(gnu)?makefile$/i.test(basename(file));
export const isReadme = (file: string): boolean =>
  /^(readme|l[eé]eme)([._-][\w-]+)?(\.(md|markdown|txt|rst))?$/i.test(basename(file));
