import { z } from 'zod';
import type { OutgoingGrade } from '../../grades/outbox/payload.ts';
import type { FoundGrade } from './kinds.ts';
import { SyncError } from './sync-error.ts';

/** An id in another system, which may send it as a number or a string. A number too large to be exact is refused. */
export const remoteIdSchema = z
  .union([z.string().regex(/^[^\p{Cc}\p{Cs}]{1,255}$/u), z.number().int()])
  .transform(String);

/** A person as an LMS describes them. */
export interface Profile {
  id: string;
  name: string | null;
  email: string | null;
  username: string | null;
  /** The institution's id number for the person. */
  idNumber: string | null;
}

export interface Activity {
  id: string;
  name: string;
  /** The id by which the LMS's events name the activity. */
  eventId: string;
}

export interface RemoteFile {
  name: string;
  url: string;
}

/** One student's hand-in in an LMS. A group's hand-in yields one for each member, all with the same `event`. */
export interface RemoteHandIn {
  event: string;
  userId: string;
  at: Date;
  urls: string[];
  pdfs: RemoteFile[];
}

/** What Warpgrade has already written, or may have written, for one student in one column. */
export interface Written {
  /** Every grade that was tried, with its feedback as lines of plain text. */
  tried: { grade: OutgoingGrade; lines: string[] }[];
  /** What the cell can hold if nobody else has touched it. Null stands for an empty cell. */
  expected: (OutgoingGrade | null)[];
  /** A grade in the LMS that an instructor has seen and agreed to replace. */
  mayReplace: FoundGrade | undefined;
}

export interface GradeDelivery {
  activityId: string;
  userId: string;
  grade: OutgoingGrade;
  /** The feedback, as lines of plain text. */
  lines: string[];
  /** A code that appears in `lines` and is unique to this delivery, so that a retry can recognise its own comment. */
  reference: string;
  /** The time to send with the grade. It is at least a second after any earlier try for this student and column. */
  stampedAt: Date;
  written: Written;
  /** Stores the activity's new hand-ins. It is called before a write that can hide the student's latest one. */
  collectHandIns(): Promise<void>;
}

export interface Gradebook {
  /** Tests the credential and its permissions, and returns the name of the course that was reached. */
  test(): Promise<string>;
  students(): Promise<Profile[]>;
  /**
   * Sends a grade and reads it back to confirm it. Repeating the call adds no second comment. A grade that a teacher
   * has set in the LMS is left alone, and reported as `changed-there`.
   */
  send(delivery: GradeDelivery): Promise<void>;
}

/** An LMS in which students also hand their work in. */
export interface Classroom extends Gradebook {
  activities(): Promise<Activity[]>;
  handIns(activityId: string, since: Date): Promise<RemoteHandIn[]>;
  download(file: RemoteFile): Promise<Buffer>;
}

export const scaled = ({ points, outOf }: Pick<OutgoingGrade, 'points' | 'outOf'>, maximum: number): number =>
  Math.min(maximum, Math.round(Number(((points * maximum * 100) / outOf).toFixed(6))) / 100);

export function confirmStored(sent: number, stored: number | null | undefined): void {
  if (typeof stored === 'number' && Math.abs(stored - sent) < 0.001) return;
  throw new SyncError('not-stored', `${sent} → ${stored ?? '∅'}`);
}

export const isPdf = (name: string, mediaType: string | null | undefined): boolean =>
  mediaType === 'application/pdf' || /\.pdf$/i.test(name);
