import type { Fact, TaskId } from '../../../core/evidence/evidence.ts';
import type { Program, SourceKernel } from '../../programs/built.ts';
import { parseSignature } from '../../programs/signature.ts';
import { readHints } from './hints.ts';
import { hintedInvocations } from './run-commands.ts';

/** Why `warpgrade.yml`, or one of its commands or kernels, is not used. */
export async function checkHints(
  tree: string,
  files: string[],
  programs: Program[],
  written: SourceKernel[],
  taskIds: TaskId[],
): Promise<Fact[]> {
  const { hints, facts } = await readHints(tree, files, taskIds);
  const idle = hints.run.filter((entry) => hintedInvocations({ ...hints, run: [entry] }, programs).length === 0);
  // A kernel that a macro defines is only among the compiled ones, and one that does not build only in the source.
  const compiled = programs.flatMap(({ modules }) => modules.flatMap(({ kernels }) => kernels));
  const names = new Set(
    [...written, ...compiled.map(({ signature }) => parseSignature(signature))].map(({ name }) => name),
  );
  const unused = { code: 'invalid-hints', file: hints.file };
  return [
    ...facts,
    ...idle.map(({ command, line }) => ({ ...unused, variant: 'unknown-program', line, values: { command } })),
    ...Object.values(hints.tasks).flatMap(({ kernel, line }) =>
      kernel === null || names.has(kernel) ? [] : [{ ...unused, variant: 'unknown-kernel', line, values: { kernel } }],
    ),
  ];
}
