import type { Fact, TaskId } from '../../../core/evidence/evidence.ts';
import type { Comparison } from '../../../core/tasks/reference/compare.ts';
import type { Reading, Task } from '../../../core/tasks/reference/task.ts';
import type { Replayed } from '../../lanes/lane.ts';
import type { Sequence } from './sequence.ts';

/** A launch sequence, and the task that it is taken to be an attempt at. */
export interface Binding {
  sequence: Sequence;
  task: Task;
  /** Null for a kernel that has only its name to show for the task. */
  reading: Reading | null;
  /**
   * `agrees`: it gave the reference's result. `near`: it is plainly after that result. `name` and `behaviour`: it
   * has the task's shape and one weak sign, which is not enough to call it wrong.
   */
  basis: 'agrees' | 'near' | 'name' | 'behaviour';
  /** At the student's own size, on whole numbers. */
  probe: Pick<Replayed, 'status' | 'error' | 'gpuSeconds'> & {
    /** How many elements of the output lie up to the last that it wrote. */
    written?: number;
  };
  /** Only a sample of its blocks ran, and did not show that the grid reaches the end of the result. */
  mayFallShort?: boolean;
  comparison: Comparison | null;
  /** It is right on constant input. */
  hidden: boolean;
  /** A hint, its name or its file's points to the same task. */
  isNamed: boolean;
  auxiliary: boolean;
}

export interface Unrecognised {
  sequence: Sequence;
  resembles: TaskId[];
  ruledOut: TaskId[];
  why: Fact;
}
