import type { Evidence, Solution } from '../../core/evidence/evidence.ts';
import { type Pack, parsePack, taskTitlesOf } from '../../core/pack/pack.ts';
import { versionOf } from '../../core/tasks/definition.ts';
import { sampleEvidence, sampleSolution } from './sample-evidence.ts';

export const samplePackText = `tasks:
  scale:
    title: Scale a vector
    sizes: [n]
    inputs: { x: n }
    outputs: { y: n }
`;

/** A pack with the one task `scale`, and `more` at the end of its pack.yml. */
export function samplePack(more = '', files: Record<string, string | Uint8Array> = {}): Pack {
  const reference = 'for (int i = 0; i < n; i++) y[i] = 2 * x[i];\n';
  return parsePack(
    new Map(Object.entries({ 'pack.yml': samplePackText + more, 'tasks/scale.cpp': reference, ...files })),
  );
}

/** Evidence that was gathered for this pack. Its solutions are faultless unless others are given. */
export function evidenceFor(pack: Pack, solutions?: Solution[], changes: Partial<Evidence> = {}): Evidence {
  return sampleEvidence([], {
    tasks: Object.fromEntries(pack.tasks.map((task) => [task.id, versionOf(task)])),
    taskTitles: taskTitlesOf(pack),
    solutions: solutions ?? pack.tasks.map(({ id }) => sampleSolution(id)),
    ...changes,
  });
}
