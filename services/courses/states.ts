import { type Lifecycle, stateOf } from '../../core/course/lifecycle.ts';
import { Declined } from '../storage/declined.ts';
import { Prisma } from '../storage/generated/client.ts';
import { type JsonQuery, rowsOf } from '../storage/json-queries.ts';

/** Filters for courses or assignments, by their own flags. */
export const writable = { archived: false, deleted: false } as const;
const published = { ...writable, draft: false } as const;

/** The assignments that take hand-ins and talk to other systems. */
export const liveAssignment = { ...published, course: published } as const;

/** The ids of the same assignments, for raw SQL. */
export const liveAssignmentIds: Prisma.Sql = Prisma.sql`
  SELECT a.id FROM "Assignment" a JOIN "Course" c ON c.id = a."courseId"
  WHERE NOT (a.draft OR a.archived OR a.deleted OR c.draft OR c.archived OR c.deleted)`;

export const lifecycleOf = (assignmentId: number): JsonQuery<Lifecycle[]> =>
  rowsOf(Prisma.sql`
    SELECT a.draft OR c.draft AS draft, a.archived OR c.archived AS archived, a.deleted OR c.deleted AS deleted
    FROM "Assignment" a JOIN "Course" c ON c.id = a."courseId" WHERE a.id = ${assignmentId}`);

export function requirePublished(...all: Lifecycle[]): void {
  const state = stateOf(...all);
  if (state !== 'published') throw new Declined(state);
}

export function requireWritable(...all: Lifecycle[]): void {
  const state = stateOf(...all);
  if (state === 'archived' || state === 'deleted') throw new Declined(state);
}
