import { z } from 'zod';
import type { OutgoingGrade } from '../../grades/outbox/payload.ts';
import { SyncError } from './sync-error.ts';

/** Senders mix numbers and strings. A number too large to have been parsed exactly is refused. */
export const remoteIdSchema = z
  .union([z.string().regex(/^[^\p{Cc}\p{Cs}]{1,255}$/u), z.number().int()])
  .transform(String);

/** A person as an LMS describes them. */
export interface Profile {
  id: string;
  name: string | null;
  email: string | null;
  username: string | null;
  /** The institution's number for them. */
  idNumber: string | null;
}

export interface Activity {
  id: string;
  name: string;
  /** What the LMS's events call it. */
  eventId: string;
}

export interface RemoteFile {
  name: string;
  url: string;
}

/** One student's hand-in in an LMS. A group's gives one for each member, all with the same `event`. */
export interface RemoteHandIn {
  event: string;
  userId: string;
  at: Date;
  urls: string[];
  pdfs: RemoteFile[];
}

export interface GradeDelivery {
  activityId: string;
  userId: string;
  grade: OutgoingGrade;
  /** The feedback, as lines of plain text. */
  lines: string[];
  /** Appears in `lines`, and in no other delivery's. It is how a retry knows its own comment. */
  reference: string;
  /** At least a second after that of any earlier try for this student and column. */
  stampedAt: Date;
}

export interface Gradebook {
  /** Tries the credential and what it may do. Gives the name of what was reached. */
  test(): Promise<string>;
  students(): Promise<Profile[]>;
  /** Returns once the grade has been read back. Repeating it adds no second comment. */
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
