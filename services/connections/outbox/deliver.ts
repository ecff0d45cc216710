import { feedbackWords, statusWords } from '../../../core/messages/service/lms.ts';
import { type OutgoingGrade, outboxPayloadSchema } from '../../grades/outbox/payload.ts';
import type { Connection, OutboxMessage } from '../../storage/generated/client.ts';
import { currentStatusKey } from '../../submissions/status-key.ts';
import { forgeOf, gradebookOf, secretsOf, serviceUrlOf } from '../clients.ts';
import type { Gradebook } from '../common/remote.ts';
import { SyncError } from '../common/sync-error.ts';
import type { ConnectionContext } from '../context.ts';
import { collectHandIns } from '../inbox/poll.ts';
import { sendEvent } from '../outbound/send-event.ts';
import { matchProfiles } from '../roster.ts';
import { feedbackLines } from './feedback.ts';
import { readWritten } from './written.ts';

const referenceOf = ({ reference }: OutboxMessage): string => `WG-${reference.slice(0, 8)}`;

async function remoteIdOf(
  { store: { db } }: ConnectionContext,
  connection: Connection,
  gradebook: Gradebook,
  personId: number,
): Promise<string> {
  const find = () => db.remoteUser.findFirst({ where: { connectionId: connection.id, personId } });
  const user = (await find()) ?? (await matchProfiles(db, connection, await gradebook.students()).then(find));
  if (!user) throw new SyncError('unknown-there');
  return user.remoteId;
}

/** Sends one outbox message to its system. Sending a message that was already delivered is harmless. */
export async function deliver(context: ConnectionContext, message: OutboxMessage, stampedAt: Date): Promise<void> {
  const { db, statusSecret } = context.store;
  const { connection, assignment, ...link } = await db.link.findUniqueOrThrow({
    where: { id: message.linkId },
    include: { connection: true, assignment: { select: { slug: true, course: { select: { language: true } } } } },
  });
  const payload = outboxPayloadSchema.parse(message.body);
  const lang = assignment.course.language;
  const serviceUrl = serviceUrlOf(context, connection);

  if (payload.kind === 'status') {
    // A commit status can be public, so it links to a page that requires signing in.
    const assignmentUrl = `${serviceUrl}/assignments/${assignment.slug}`;
    const url = payload.submission ? `${assignmentUrl}/submissions/${payload.submission}` : assignmentUrl;
    const label = { context: `warpgrade/${assignment.slug}`, description: statusWords[payload.state][lang], url };
    return forgeOf(context, connection).setStatus(payload, label);
  }

  const key = await currentStatusKey(db, statusSecret, payload.submission);
  if (connection.kind === 'webhook') {
    const { kind: _, ...grade } = payload;
    const { externalId: student } = await db.person.findUniqueOrThrow({ where: { id: message.personId } });
    const { commit } = await db.submission.findUniqueOrThrow({ where: { id: payload.submission } });
    const data = {
      assignment: assignment.slug,
      student,
      commit,
      statusUrl: `${serviceUrl}/api/v1/status/${key}`,
      ...grade,
    };
    const event = { id: `msg_${message.reference}`, type: 'submission.graded', at: message.queuedAt, data };
    return sendEvent(context.http, connection.baseUrl, secretsOf(context, connection).hookSecret, event);
  }

  const gradebook = await gradebookOf(context, connection);
  const userId = await remoteIdOf(context, connection, gradebook, message.personId);
  const linesOf = (grade: OutgoingGrade, carrier: OutboxMessage) => [
    ...feedbackLines(grade, lang, `${serviceUrl}/status/${key}`),
    `${feedbackWords.reference[lang]} ${referenceOf(carrier)}`,
  ];
  await gradebook.send({
    activityId: link.remoteId,
    userId,
    grade: payload,
    lines: linesOf(payload, message),
    reference: referenceOf(message),
    stampedAt,
    written: await readWritten(db, message, linesOf),
    async collectHandIns() {
      if (link.intake) await collectHandIns(context, connection, link);
    },
  });
}
