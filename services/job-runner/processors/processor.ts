import { type Logger, messageOf } from '../../runtime/log.ts';
import type { Job, QueueAddress } from '../../storage/job-queues.ts';
import type { GraderHealth } from '../monitoring/grader-health.ts';
import type { Watched } from '../monitoring/watchdog.ts';

export interface JobContext extends Watched {
  /** An empty folder that is removed afterwards. */
  scratch: string;
  log: Logger;
  /**
   * Called between a grader's answer and storing it, and throws unless that grader can still be believed. For a
   * `suspect` answer the grader has to check itself first.
   */
  confirmGraderHealthy(answer: { suspect: boolean }): Promise<void>;
}

export interface StartedRow {
  starts: number;
  submissionId?: string;
}

/** What one kind of job does. It has a row in the database, and the job only names that. */
export interface Processor<Row extends StartedRow> {
  step: QueueAddress['step'];
  /** The grader whose failed self-check voids the work. */
  health?: GraderHealth | undefined;
  /** Counts a start. Null if there is nothing to do now. */
  begin(id: number): Promise<Row | null>;
  /** Records its result, and returns the jobs that follow from it. */
  work(row: Row, jobContext: JobContext): Promise<Job[]>;
  giveUp(row: Row, error: unknown): Promise<void>;
  /** Whether a long silence may be no fault. */
  mayBeWaiting?(): Promise<boolean>;
  /** Asked after a failure. True puts the job off and counts nothing against it. */
  isEnvironmentAtFault?(): Promise<boolean>;
}

export const causeOf = (error: unknown): string => messageOf(error).slice(0, 2000);
