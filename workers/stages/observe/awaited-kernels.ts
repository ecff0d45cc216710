import { join } from 'node:path';
import type { Program } from '../../programs/built.ts';
import { wordsOf } from '../../source/launches/definitions.ts';
import { readText } from '../../system/read-text.ts';
import type { Kernel } from './kernels.ts';

const maxSourceBytes = 2 ** 20;

/** The student's kernels that a program may launch. One whose name appears only where it is declared is dead code. */
export async function awaitedKernels(kernels: Map<string, Kernel>, program: Program, tree: string): Promise<Kernel[]> {
  const used = new Set<string>();
  for (const file of program.sources) {
    const { texts } = wordsOf(await readText(join(tree, file), maxSourceBytes));
    for (const [i, word] of texts.entries()) if (texts[i - 1] !== 'void') used.add(word);
  }
  // A kernel that a macro defines has no place in the source, so nothing is known of its use.
  return [...kernels.values()].filter(({ fromLibrary, source }) => !fromLibrary && (!source || used.has(source.name)));
}
