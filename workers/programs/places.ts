import { posix } from 'node:path';
import type { Place } from '../../core/evidence/evidence.ts';
import { submissionRoot } from './built.ts';

/** The place in the repository of a path as a sandbox saw it; null for the toolkit's headers and the like. */
export function placeOf(path: string | undefined, line: number): Place | null {
  const file = posix.relative(submissionRoot, posix.resolve('/', path ?? ''));
  return file && !file.startsWith('../') && file !== '..' && Number.isSafeInteger(line) && line > 0
    ? { file, line }
    : null;
}
