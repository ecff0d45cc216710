import { createHash } from 'node:crypto';
import type { TaskId } from '../evidence/evidence.ts';
import type { TaskDescription } from './described/description.ts';

/** A task that a pack describes. `references` holds the C++ source for each of its forms, in the order of `formsOf`. */
export interface DescribedTask {
  id: TaskId;
  description: TaskDescription;
  references: { path: string; source: string }[];
  /** The task comes from one of Warpgrade's own packs, whose `names` have been tried on students' code. */
  isFromLibrary: boolean;
}

/** A task whose readings and reference are part of the engine. */
export interface EngineTask {
  id: TaskId;
  description: null;
}

/** All that the grader needs to know of a task. It is plain data, so that it can be sent to another process. */
export type TaskDefinition = DescribedTask | EngineTask;

/** Changes whenever evidence for the task would have to be gathered again. */
export function versionOf(task: TaskDefinition): string {
  if (!task.description) return 'engine';
  const sources = task.references.map(({ source }) => source);
  const hash = createHash('sha256').update(JSON.stringify([task.description, sources]));
  return hash.digest('hex').slice(0, 16);
}
