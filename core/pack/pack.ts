import { defaultRubric, type Rubric } from '../rubric/rubric.ts';
import type { TaskDefinition } from '../tasks/definition.ts';

/** All that defines an assignment. It is plain data, so that it can be sent to another process. */
export interface Pack {
  rubric: Rubric;
  /** What the grader looks for, in the order of the rubric's tasks. */
  tasks: TaskDefinition[];
}

export const defaultPack: Pack = {
  rubric: defaultRubric,
  tasks: Object.keys(defaultRubric.tasks).map((id) => ({ id, description: null })),
};
