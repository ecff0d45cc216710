import { auditKindSchema } from '../../../core/audit-kinds.ts';
import { namesIn } from '../../courses/names.ts';
import type { Database } from '../../storage/database.ts';
import type { Assignment, Prisma } from '../../storage/generated/client.ts';
import type { AuditEventView } from './contract.ts';
import { auditEventSchema } from './contract.ts';

export async function readAuditEvents(
  db: Database,
  assignment: Assignment,
  query: Pick<Prisma.AuditEventFindManyArgs, 'where' | 'orderBy' | 'take'>,
): Promise<AuditEventView[]> {
  const rows = await db.auditEvent.findMany({ ...query, where: { ...query.where, assignmentId: assignment.id } });
  const personIds = rows.flatMap(({ actorId, studentId }) => [actorId, studentId]).filter((id) => id !== null);
  const named = await namesIn(db, assignment.courseId, personIds);
  return rows.map(({ id, createdAt, kind, actorId, studentId, submissionId, reason, detail }) => ({
    id,
    at: createdAt.toISOString(),
    kind: auditKindSchema.parse(kind),
    actor: actorId === null ? null : named(actorId),
    student: studentId === null ? null : named(studentId),
    submission: submissionId,
    reason,
    detail: auditEventSchema.shape.detail.parse(detail),
  }));
}

/** One page of the audit trail, newest first. `next` is the `before` of the following page. */
export async function readAuditPage(
  db: Database,
  assignment: Assignment,
  { student, before, limit }: { student?: number | undefined; before?: number | undefined; limit: number },
): Promise<{ events: AuditEventView[]; next: number | null }> {
  const found = await readAuditEvents(db, assignment, {
    where: { studentId: student, id: { lt: before } },
    orderBy: { id: 'desc' },
    take: limit + 1,
  });
  const events = found.slice(0, limit);
  return { events, next: found.length > limit ? (events.at(-1)?.id ?? null) : null };
}
