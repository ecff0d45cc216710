import { readdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { TaskId } from '../../../core/evidence/evidence.ts';
import type { Lang } from '../../../core/language.ts';
import { renderFact } from '../../../core/messages/findings/render.ts';
import { isHintsFile, parseHints } from '../../../workers/source/commands/hints.ts';

const fileName = 'warpgrade.yml';

/** Why an instructor's correction cannot be used; null if it can. */
export function mistakeIn(correction: string, lang: Lang, tasks?: TaskId[]): { line: number; message: string } | null {
  const [fact] = parseHints(fileName, correction, tasks).facts;
  return fact ? { line: fact.line ?? 1, message: renderFact(fact, lang).message } : null;
}

/**
 * Writes a correction as the hints file at the root of a scratch copy of the source. Hints files in subfolders are then
 * ignored.
 */
export async function applyCorrection(source: string, correction: string): Promise<void> {
  for (const name of (await readdir(source)).filter(isHintsFile)) await rm(join(source, name), { recursive: true });
  await writeFile(join(source, fileName), correction);
}
