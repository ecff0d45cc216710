import type { Fact, TaskId } from '../../../core/evidence/evidence.ts';
import type { Comparison } from '../../../core/tasks/reference/compare.ts';
import type { Reading, Task } from '../../../core/tasks/reference/task.ts';
import type { Replayed } from '../../lanes/lane.ts';
import type { Sequence } from './sequence.ts';

/** A launch sequence, and the task that it is taken to be meant for. */
export interface Binding {
  sequence: Sequence;
  task: Task;
  /** All the assignment's tasks. */
  tasks: Task[];
  /** Null for a kernel that has only its name to show for the task. */
  reading: Reading | null;
  /**
   * Why the kernel is bound to the task. `agrees`: it gave the reference's result. `near`: it plainly aims at that
   * result. `name` and `behaviour`: it has the task's shape and one weak sign, which is not enough to call it wrong.
   */
  basis: 'agrees' | 'near' | 'name' | 'behaviour';
  /** How the replay on whole numbers, at the student's own size, ended. */
  probe: Pick<Replayed, 'status' | 'error' | 'gpuSeconds'> & {
    /** The length of the output up to the last element that the kernel wrote. */
    written?: number;
  };
  /** Only a sample of the blocks ran, and did not show that the grid reaches the end of the result. */
  mayFallShort?: boolean;
  comparison: Comparison | null;
  /** The kernel is wrong, but constant input hides its fault. */
  hidden: boolean;
  /** A hint, the kernel's name or its file's name points to the same task. */
  isNamed: boolean;
  auxiliary: boolean;
}

export interface Unrecognised {
  sequence: Sequence;
  resembles: TaskId[];
  ruledOut: TaskId[];
  why: Fact;
}
