import type { RubricId } from '../../core/grade/grade.ts';
import { type NamedPerson, namesIn } from '../courses/names.ts';
import type { Database } from '../storage/database.ts';
import type { Prisma } from '../storage/generated/client.ts';

export interface RegradeRequest {
  id: number;
  submission: string;
  student: NamedPerson;
  rubric: RubricId;
  criterion: string | null;
  message: string;
  createdAt: string;
  answer: string | null;
  answeredAt: string | null;
}

/** An assignment's regrade requests, newest first. */
export async function readRequests(
  db: Database,
  assignment: { id: number; courseId: number },
  filter: Prisma.RegradeRequestWhereInput = {},
): Promise<RegradeRequest[]> {
  const where = { AND: [filter, { submission: { assignmentId: assignment.id } }] };
  const rows = await db.regradeRequest.findMany({ where, orderBy: { id: 'desc' } });
  const authorIds = rows.map(({ authorId }) => authorId);
  const named = await namesIn(db, assignment.courseId, authorIds);
  return rows.map(({ submissionId, authorId, createdAt, answeredAt, ...rest }) => ({
    ...rest,
    submission: submissionId,
    student: named(authorId),
    createdAt: createdAt.toISOString(),
    answeredAt: answeredAt?.toISOString() ?? null,
  }));
}

export const aboutWorkOf = (personId: number): Prisma.RegradeRequestWhereInput => ({
  submission: { authors: { some: { personId } } },
});
