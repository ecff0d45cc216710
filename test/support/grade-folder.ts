import type { Evidence } from '../../core/evidence/evidence.ts';
import type { Grader } from '../../workers/grader/grader.ts';
import { withScratch } from '../../workers/system/scratch.ts';
import { type Case, writeCase } from './corpus.ts';
import { withBuilt } from './run-programs.ts';

export const evidenceOf = (grader: Grader, folder: string, seed: string): Promise<Evidence> =>
  withBuilt(grader, folder, (built) => grader.examine(built, seed));

export const withBuiltFiles = <T>(
  grader: Grader,
  files: Pick<Case, 'files'>,
  work: (built: string) => Promise<T>,
): Promise<T> =>
  withScratch((source) => {
    writeCase(files, source);
    return withBuilt(grader, source, work);
  });
