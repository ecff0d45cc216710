import { type Logger, messageOf } from '../../runtime/log.ts';
import type { Job, QueueAddress } from '../../storage/job-queues.ts';
import type { GraderHealth } from '../monitoring/grader-health.ts';
import type { Watched } from '../monitoring/watchdog.ts';

export interface JobContext extends Watched {
  /** An empty folder that is removed afterwards. */
  scratch: string;
  log: Logger;
  /**
   * Call this before storing a grader's result. It throws if the grader has failed a health check meanwhile. A
   * `suspect` result triggers a new health check first.
   */
  confirmGraderHealthy(answer: { suspect: boolean }): Promise<void>;
}

export interface StartedRow {
  starts: number;
  submissionId?: string;
}

/** Processes one kind of job. A job's state is a row in the database, and the job in the queue only names that row. */
export interface Processor<Row extends StartedRow> {
  step: QueueAddress['step'];
  /** The grader that does the work. The job is cancelled if this grader fails a health check. */
  health?: GraderHealth | undefined;
  /** Counts a start and returns the job's row. Null if there is nothing to do now. */
  begin(id: number): Promise<Row | null>;
  /** Does the work and stores its result. Returns the jobs that follow from it. */
  work(row: Row, jobContext: JobContext): Promise<Job[]>;
  giveUp(row: Row, error: unknown): Promise<void>;
  /** Whether a long silence may be a legitimate wait, so that the watchdog should allow more time. */
  mayBeWaiting?(): Promise<boolean>;
  /** Called after a failure. If it returns true, the job is postponed and the failure is not counted against it. */
  isEnvironmentAtFault?(): Promise<boolean>;
}

/**
 * A reference that does not compile is the instructor's to correct, so trying again is of no use. An error from another
 * process has lost its class and its name, and keeps its cause.
 */
export const isPackFault = (error: unknown): boolean =>
  error instanceof Error && [error.name, error.cause].includes('BrokenReference');

export const causeOf = (error: unknown): string => messageOf(error).slice(0, 2000);
