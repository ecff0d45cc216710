import { join } from 'node:path';
import type { Dim3, Place } from '../../../core/evidence/evidence.ts';
import { listFiles } from '../../system/list-files.ts';
import { readText } from '../../system/read-text.ts';
import { type Words, wordsOf } from './definitions.ts';
import { type GridFormula, gridFormula } from './grid-formula.ts';

export type FormulaReader = (launch: Place, block: Dim3) => Promise<GridFormula | null>;

const limits = { fileBytes: 256 * 1024, headers: 16 };

/** Reads launches from a build's `tree/`. A launch's place comes from the trace, so only listed files are opened. */
export async function formulaReader(tree: string): Promise<FormulaReader> {
  const files = await listFiles(tree);
  return async ({ file, line }, block) => {
    if (file === null || line === null || !files.includes(file)) return null;
    const reached = new Set([file]);
    const sources: Words[] = [];
    for (const path of reached) {
      const text = await readText(join(tree, path), limits.fileBytes);
      sources.push(wordsOf(text));
      for (const [, name] of text.matchAll(/#\s*include\s*"(?:\.+\/)*([^"\n]+)"/g)) {
        const [header, ...namesakes] = files.filter((other) => `/${other}`.endsWith(`/${name}`));
        const nearest = namesakes.length > 0 ? files.find((other) => other === join(path, '..', name ?? '')) : header;
        if (nearest && reached.size <= limits.headers) reached.add(nearest);
      }
    }
    return gridFormula(sources, line, block);
  };
}
