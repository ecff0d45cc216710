import { createHash } from 'node:crypto';
import type { TaskId } from '../evidence/evidence.ts';
import type { DescribedTask } from './described/description.ts';

export type { DescribedTask };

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
