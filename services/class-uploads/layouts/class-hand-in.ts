import { z } from 'zod';

/** Where a class's archive or folder came from. `folders` has a folder or a file named after each student. */
export const layoutSchema = z.enum(['moodle', 'canvas', 'classroom', 'folders']);
export type Layout = z.infer<typeof layoutSchema>;

/** What the names in a class's archive say of whoever handed something in. */
export const senderSchema = z.object({
  /** It tells this sender from the others, and is the same in a later download. */
  key: z.string(),
  name: z.string(),
  /** Canvas's id of the user, or Moodle's number for them in this assignment. */
  id: z.string().nullable(),
  /** The name under which the LMS takes a file of feedback back. */
  feedbackName: z.string().nullable(),
  /** Whether the LMS marked the hand-in as late. Only Canvas says. */
  late: z.boolean(),
});
export type Sender = z.infer<typeof senderSchema>;

/** One file or folder at the top of a class's archive. */
export interface Piece {
  /** Its name there. */
  from: string;
  /** Its name in the student's own tree. It is empty for a folder that is that tree. */
  to: string;
  /** Whether it holds what the student typed into the LMS, such as a repository's address. */
  isTyped: boolean;
}

export interface ClassHandIn {
  sender: Sender;
  pieces: Piece[];
}

export interface TopEntry {
  name: string;
  isFolder: boolean;
}

/** Reads one name by one layout's rules. Null if it does not follow them. */
export type NameReader = (entry: TopEntry) => { sender: Sender; piece: Piece } | null;
