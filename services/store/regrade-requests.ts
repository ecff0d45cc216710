import type { RubricId } from '../../core/grade/grade.ts';
import { type Database, lockSubmission } from './database.ts';
import { Declined } from './declined.ts';
import type { Prisma } from './generated/client.ts';
import { type Named, namesIn } from './people.ts';
import { settleSubmission } from './settle.ts';
import { storable, storableText } from './storable.ts';

export interface Request {
  id: number;
  submission: string;
  student: Named;
  rubric: RubricId;
  criterion: string | null;
  message: string;
  createdAt: string;
  answer: string | null;
  answeredAt: string | null;
}

/** Newest first. */
export async function readRequests(
  db: Database,
  assignment: { id: number; courseId: number },
  filter: Prisma.RegradeRequestWhereInput = {},
): Promise<Request[]> {
  const where = { AND: [filter, { submission: { assignmentId: assignment.id } }] };
  const rows = await db.regradeRequest.findMany({ where, orderBy: { id: 'desc' } });
  const named = await namesIn(
    db,
    assignment.courseId,
    rows.map(({ authorId }) => authorId),
  );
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

/** Returns its id. */
export function addRequest(
  db: Database,
  submissionId: string,
  authorId: number,
  given: { rubric: RubricId; criterion?: string | undefined; message: string },
): Promise<number> {
  return db.$transaction(async (tx) => {
    await lockSubmission(tx, submissionId);
    const { rubric, criterion, message: reason } = given;
    if ((await tx.regradeRequest.count({ where: { submissionId, rubric, answer: null } })) > 0)
      throw new Declined('request-open');
    const { id } = await tx.regradeRequest.create({ data: { ...storable(given), submissionId, authorId } });
    await settleSubmission(
      tx,
      submissionId,
      { kind: 'regrade-requested', actorId: authorId, reason },
      { request: id, rubric, criterion },
    );
    return id;
  });
}

export function answerRequest(
  db: Database,
  { id, submission }: Request,
  actorId: number,
  answer: string,
): Promise<void> {
  return db.$transaction(async (tx) => {
    await lockSubmission(tx, submission);
    await tx.regradeRequest.update({ where: { id }, data: { answer: storableText(answer), answeredAt: new Date() } });
    await settleSubmission(tx, submission, { kind: 'request-answered', actorId, reason: answer }, { request: id });
  });
}
