import { join, resolve } from 'node:path';
import type { Place } from '../../../core/evidence/evidence.ts';
import type { Grade } from '../../../core/grade/grade.ts';
import { readText } from '../../../workers/system/read-text.ts';

const mostBytes = 2 ** 20;

/** The text at a place in the submission, as the student wrote it. */
export type SourceLines = (place: Place) => string | undefined;

/** Reads the files that a grade's remarks point at. `folder` must hold no symbolic links, which a checkout ensures. */
export async function readSourceLines(folder: string, { findings, notes }: Grade): Promise<SourceLines> {
  const root = join(resolve(folder), '/');
  const files = new Map<string | null, string[]>();
  for (const { file, line } of [...findings, ...notes]) {
    if (file === null || line === null || files.has(file)) continue;
    // A `#line` directive can name any path, and a generated file is not in the source.
    const path = resolve(root, file);
    const text = path.startsWith(root) ? await readText(path, mostBytes).catch(() => '') : '';
    files.set(file, text.split(/\r\n?|\n/));
  }
  return ({ file, line }) => (line === null ? undefined : files.get(file)?.[line - 1]);
}
