import { writeFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import type { TaskId } from '../../core/evidence/evidence.ts';
import { type DescribedTask, formsOf } from '../../core/tasks/described/description.ts';
import { compiledOnce, nativeSources } from '../lanes/native-tools.ts';
import type { Sandbox } from '../sandbox/job/sandbox.ts';
import { withScratch } from '../system/scratch.ts';
import { programSource } from './program-source.ts';

/** A mistake in a pack's C++. Each line of the message starts with its place in the pack. */
export class BrokenReference extends Error {
  override name = 'BrokenReference';
  /** An error that crosses from a pool process loses its name, and keeps its cause. */
  override cause = 'BrokenReference';
}

export const programName = (task: TaskId, form: number): string => `${task}.${form}`;

function sourcesOf(tasks: DescribedTask[]): Record<string, string> {
  const programs = tasks.flatMap(({ id, description, references }) =>
    formsOf(description).flatMap((form, position) => {
      const reference = references[position];
      return reference ? [[programName(id, position), programSource(form, reference)]] : [];
    }),
  );
  return Object.fromEntries(programs);
}

const compileAll = 'ls | xargs -P "$1" -I NAME g++ -std=c++17 -O2 -w -I/native -x c++ NAME -o /out/NAME';

/** Compiles the tasks' references in the sandbox, once for each host, and returns the folder that holds them. */
export function compileReferences(sandbox: Sandbox, cache: string, tasks: DescribedTask[]): Promise<string> {
  const sources = sourcesOf(tasks);
  return compiledOnce(sandbox, cache, { kind: 'references', recipe: sources }, (into) =>
    withScratch(async (folder) => {
      await Promise.all(Object.entries(sources).map(([name, source]) => writeFile(join(folder, name), source)));
      const { exitCode, stderr, stoppedBy } = await sandbox.run({
        command: ['bash', '-c', compileAll, 'compile', String(Math.min(availableParallelism(), 8))],
        cwd: '/sources',
        env: { LC_ALL: 'C' },
        mounts: [nativeSources, { source: folder, target: '/sources', mode: 'read' }],
        collectInto: into,
        limits: { timeMs: 300_000 },
      });
      if (exitCode === 0) return;
      const errors = stderr.split('\n').filter((line) => /^[^:]+:\d+:(\d+:)? (fatal )?error: /.test(line));
      const said = errors.slice(0, 20).join('\n') || stderr.slice(0, 2000);
      throw new BrokenReference(stoppedBy ? `The references reached the compiler's ${stoppedBy} limit.` : said);
    }),
  );
}
