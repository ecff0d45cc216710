import { namesIn } from '../../courses/names.ts';
import { outboxPayloadSchema } from '../../grades/outbox/payload.ts';
import { gradeSubject } from '../../grades/outbox/record.ts';
import type { Database } from '../../storage/database.ts';
import type { Assignment } from '../../storage/generated/client.ts';
import { faultSchema } from '../common/kinds.ts';
import type { ConnectionContext } from '../context.ts';
import { resend } from '../resend.ts';
import type { SyncRow } from './contract.ts';

/** The state of each grade that is to leave for an LMS, and of each commit status that has not been delivered. */
export async function readSyncStatus(db: Database, assignment: Assignment): Promise<SyncRow[]> {
  const messages = await db.outboxMessage.findMany({
    where: {
      link: { assignmentId: assignment.id },
      state: { not: 'superseded' },
      OR: [{ subject: gradeSubject }, { state: { not: 'sent' } }],
    },
    orderBy: { id: 'asc' },
    include: { link: { select: { remoteName: true, connection: { select: { id: true, kind: true } } } } },
  });
  const studentIds = messages.map(({ personId }) => personId);
  const named = await namesIn(db, assignment.courseId, studentIds);
  return messages.flatMap(({ id, personId, link, body, state, tries, fault, sentAt, dueAt }) => {
    if (state === 'superseded') return [];
    const payload = outboxPayloadSchema.parse(body);
    const why = faultSchema.nullable().parse(fault);
    const isBeingReplaced = state === 'pending' && why?.code === 'changed-there';
    return {
      id,
      student: named(personId),
      connection: link.connection.id,
      kind: link.connection.kind,
      remoteName: link.remoteName,
      grade: payload.kind === 'grade' ? payload : null,
      commit: payload.kind === 'status' ? payload.commit : null,
      state,
      tries,
      fault: isBeingReplaced ? null : why,
      at: (state === 'pending' ? dueAt : sentAt)?.toISOString() ?? null,
    };
  });
}

/** Sends the listed messages again, or by default all that are still meant to arrive. Returns how many. */
export async function retrySync(
  context: ConnectionContext,
  assignmentId: number,
  ids: number[] | undefined,
): Promise<number> {
  const link = { assignmentId };
  if (ids) return resend(context, { link, id: { in: ids } });
  const kept = await context.store.db.outboxMessage.findMany({
    where: { link, fault: { path: ['kept'], equals: true } },
    select: { id: true },
  });
  return resend(context, { link, state: { not: 'sent' }, id: { notIn: kept.map(({ id }) => id) } });
}
