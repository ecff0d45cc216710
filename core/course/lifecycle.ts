import { z } from 'zod';

/** The flags of a course or an assignment. Each is set by itself, so that undoing one brings back what was before. */
export interface Lifecycle {
  draft: boolean;
  archived: boolean;
  deleted: boolean;
}

export const stateSchema = z.enum(['published', 'draft', 'archived', 'deleted']);
export type State = z.infer<typeof stateSchema>;

export const actionSchema = z.enum(['publish', 'unpublish', 'archive', 'unarchive', 'delete', 'restore']);
export type Action = z.infer<typeof actionSchema>;

/** The strictest state of those given. An assignment is given together with its course. */
export function stateOf(...all: Lifecycle[]): State {
  if (all.some(({ deleted }) => deleted)) return 'deleted';
  if (all.some(({ archived }) => archived)) return 'archived';
  return all.some(({ draft }) => draft) ? 'draft' : 'published';
}

/** A draft stays hidden when it is archived. */
export const isHiddenFromStudents = (...all: Lifecycle[]): boolean =>
  all.some(({ draft, deleted }) => draft || deleted);

export const isReadOnly = (...all: Lifecycle[]): boolean => all.some(({ archived, deleted }) => archived || deleted);
