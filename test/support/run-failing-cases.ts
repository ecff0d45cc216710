import type { Grader } from '../../workers/grader/grader.ts';
import type { GraderSettings } from '../../workers/settings/grader-settings.ts';
import type { Run } from '../../workers/stages/observe/observe.ts';
import { withBuiltFiles } from './grade-folder.ts';
import { openRunner } from './run-programs.ts';

/** Compiles each case beside the student's `sources`, by the command in its own heading, and runs it. */
export async function runFailingCases(
  cases: { name: string; source: string }[],
  sources: Record<string, string>,
  grader: Grader,
  settings: GraderSettings,
): Promise<(Run | undefined)[]> {
  const rules = cases.map(({ name, source }) => {
    const command = /nvcc .*(?= &&)/.exec(source)?.[0].replace('-o failing', '-o $@');
    return `${name}.out:\n\t${command}\n`;
  });
  const Makefile = `all: ${cases.map(({ name }) => `${name}.out`).join(' ')}\n${rules.join('')}`;
  // With no `main` of their own in sight, the student's programs are not built again.
  const included = Object.entries(sources).map(([file, text]) => [
    file,
    `#define entry main\n${text.replace('int main(', 'int entry(')}`,
  ]);
  const files = Object.fromEntries([...included, ...cases.map(({ name, source }) => [name, source])]);
  const runs = await withBuiltFiles(grader, { files: { ...files, Makefile } }, await openRunner(settings));
  return cases.map(({ name }) => runs.find(({ program }) => program.sources[0] === name)?.run);
}
