import { type OutgoingGrade, outboxPayloadSchema } from '../../grades/outbox/payload.ts';
import { gradeSubject } from '../../grades/outbox/record.ts';
import type { Database } from '../../storage/database.ts';
import type { OutboxMessage } from '../../storage/generated/client.ts';
import { storedFaultSchema } from '../common/kinds.ts';
import type { Written } from '../common/remote.ts';

/** Works out from the outbox what we have written in the cell that a message is for. */
export async function readWritten(
  db: Database,
  { linkId, personId, fault }: OutboxMessage,
  linesOf: (grade: OutgoingGrade, message: OutboxMessage) => string[],
): Promise<Written> {
  const messages = await db.outboxMessage.findMany({
    where: { linkId, personId, subject: gradeSubject, stampedAt: { not: null } },
    orderBy: { id: 'asc' },
  });
  const written: Written = { tried: [], expected: [null], mayReplace: storedFaultSchema.parse(fault)?.mayReplace };
  for (const message of messages) {
    const grade = outboxPayloadSchema.parse(message.body);
    if (grade.kind !== 'grade') continue;
    written.tried.push({ grade, lines: linesOf(grade, message) });
    const wasHeldBack = storedFaultSchema.parse(message.fault)?.found !== undefined;
    // A confirmed grade replaced all before it. An unconfirmed one may have arrived even though its answer was lost.
    if (message.sentAt) written.expected = [grade];
    else if (!wasHeldBack) written.expected.push(grade);
  }
  return written;
}
