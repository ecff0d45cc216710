import type { z } from 'zod';

/**
 * Who may call a route. The course is the one that the path names, by `:course`, by an assignment's `:slug` or by a
 * submission's `:id`. The administrator is an instructor of every course.
 *
 * - `public`: anyone
 * - `status-url`: whoever holds the submission's `:key`, as its student
 * - `account`: anyone signed in
 * - `member`: anyone in the course; a student only for their own submission or `:person`
 * - `staff`: its instructors and assistants
 * - `instructor`: its instructors
 */
export type Access = 'public' | 'status-url' | 'account' | 'member' | 'staff' | 'instructor';

export interface Route {
  method: 'GET' | 'POST' | 'PUT' | 'DELETE';
  path: string;
  access: Access;
  summary: string;
  description?: string;
  params?: z.ZodType;
  query?: z.ZodType;
  body?: z.ZodType;
  /** The body is `multipart/form-data`, or with `or-json` may be either. */
  form?: 'only' | 'or-json';
  /** The limit on each file of a form. Default: that of a report. */
  mostFileMebibytes?: number;
  /** The limit on a JSON body. Default: 64. */
  mostJsonKibibytes?: number;
  /** Every student requests this route before signing in, so one address gets the rate limit of a whole class. */
  allowance?: 'per-class';
  /**
   * By default, what is archived takes only GET, and what is deleted is unknown. With `archived` the route works on the
   * former, and with `deleted` on both.
   */
  worksWhile?: 'archived' | 'deleted';
  /** The route may answer 503 under load. */
  mayBeBusy?: true;
  /** The status of a successful answer. Default: 200. */
  status?: number;
  /** A JSON body, or the media type of a file. */
  response: z.ZodType | { file: string };
}

export const route = <const Given extends Route>(given: Given): Given => given;

/** A request that changes something and is authenticated by the session cookie must carry this header. */
export const csrfHeader = { name: 'x-requested-with', value: 'warpgrade' } as const;
