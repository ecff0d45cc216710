import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import type { Transaction } from '../../storage/database.ts';
import type { Assignment } from '../../storage/generated/client.ts';
import type { RunStatus } from '../../storage/generated/enums.ts';
import { outgoingGrade } from './outgoing-grade.ts';
import type { CommitStatus, OutboxPayload } from './payload.ts';
import { columnSchema } from './payload.ts';

export const gradeSubject = 'grade';

export interface OutboxSlot {
  linkId: number;
  personId: number;
  /** What the messages are about: `grade`, or the key of a push. */
  subject: string;
}

/**
 * Makes `body` the only message to be delivered for this link, person and subject. Null withdraws the current one.
 * Writing the same body again adds nothing.
 */
export async function writeToOutbox(tx: Transaction, slot: OutboxSlot, body: OutboxPayload | null): Promise<void> {
  const current = await tx.outboxMessage.findFirst({ where: slot, orderBy: { id: 'desc' } });
  if (isDeepStrictEqual(current && current.state !== 'withdrawn' ? current.body : null, body)) return;
  if (current) {
    await tx.outboxMessage.update({ where: { id: current.id }, data: { state: body ? 'superseded' : 'withdrawn' } });
  }
  if (body) await tx.outboxMessage.create({ data: { ...slot, body } });
}

const statusStates: Record<RunStatus, CommitStatus['state']> = {
  queued: 'pending',
  running: 'pending',
  graded: 'graded',
  failed: 'failed',
  superseded: 'superseded',
};

/** The part of an inbox item's content that names the commit of a push. */
const pushedCommitSchema = z.object({
  push: z.object({ repository: z.string(), commit: z.string() }).nullish(),
});

async function recordStatus(tx: Transaction, id: string): Promise<void> {
  const { deliveryId, studentId, runs } = await tx.submission.findUniqueOrThrow({
    where: { id },
    include: { runs: { orderBy: { number: 'desc' }, take: 1 } },
  });
  const item =
    deliveryId === null ? null : await tx.inboxItem.findFirst({ where: { deliveryId }, omit: { report: true } });
  const push = item && pushedCommitSchema.parse(item.content).push;
  if (!push || !item.linkId || !runs[0]) return;
  const { repository, commit } = push;
  const slot = { linkId: item.linkId, personId: studentId, subject: item.key };
  await writeToOutbox(tx, slot, {
    kind: 'status',
    state: statusStates[runs[0].status],
    repository,
    commit,
    submission: id,
  });
}

/**
 * Writes these people's grades and these submissions' commit statuses to the outbox. It runs in the transaction that
 * changed them, so a change is never committed without its message. services/connections/outbox delivers them.
 */
export async function recordOutgoing(
  tx: Transaction,
  assignment: Assignment,
  personIds: number[],
  submissionIds: string[],
): Promise<void> {
  const links = await tx.link.findMany({ where: { assignmentId: assignment.id } });
  if (links.some(({ column }) => column === null)) for (const id of submissionIds) await recordStatus(tx, id);

  const { language, enrolments } = await tx.course.findUniqueOrThrow({
    where: { id: assignment.courseId },
    select: { language: true, enrolments: { where: { personId: { in: personIds }, role: 'student' } } },
  });
  const students = new Set(enrolments.map(({ personId }) => personId));
  for (const { id: linkId, column } of links) {
    if (column === null) continue;
    for (const personId of personIds) {
      const grade = students.has(personId)
        ? await outgoingGrade(tx, assignment, personId, columnSchema.parse(column), language)
        : null;
      await writeToOutbox(tx, { linkId, personId, subject: gradeSubject }, grade);
    }
  }
}
