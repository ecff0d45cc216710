import { feedbackWords, statusWords } from '../../../core/messages/service/lms.ts';
import { cargoSchema } from '../../grades/outbox/payload.ts';
import type { Connection, Parcel } from '../../storage/generated/client.ts';
import { statusKey } from '../../submissions/status-key.ts';
import { forgeOf, gradebookOf, secretsOf, serviceUrlOf } from '../clients.ts';
import type { Gradebook } from '../common/remote.ts';
import { SyncError } from '../common/sync-error.ts';
import type { Hub } from '../context.ts';
import { sendEvent } from '../outbound/send-event.ts';
import { recognise } from '../roster.ts';
import { feedbackLines } from './feedback.ts';

async function remoteIdOf(
  { store: { db } }: Hub,
  connection: Connection,
  gradebook: Gradebook,
  personId: number,
): Promise<string> {
  const find = () => db.remoteUser.findFirst({ where: { connectionId: connection.id, personId } });
  const user = (await find()) ?? (await recognise(db, connection, await gradebook.students()).then(find));
  if (!user) throw new SyncError('unknown-there');
  return user.remoteId;
}

/** Takes one parcel to its system. It may be called again for a parcel that has arrived. */
export async function deliver(hub: Hub, parcel: Parcel, stampedAt: Date): Promise<void> {
  const { db, statusSecret } = hub.store;
  const { connection, assignment, remoteId } = await db.link.findUniqueOrThrow({
    where: { id: parcel.linkId },
    include: { connection: true, assignment: { select: { slug: true, course: { select: { language: true } } } } },
  });
  const [cargo, lang, serviceUrl] = [
    cargoSchema.parse(parcel.body),
    assignment.course.language,
    serviceUrlOf(hub, connection),
  ];

  if (cargo.kind === 'status') {
    // A status can be public, so its link is to a page that asks who is there.
    const url = `${serviceUrl}/assignments/${assignment.slug}${cargo.submission ? `/submissions/${cargo.submission}` : ''}`;
    const label = { context: `warpgrade/${assignment.slug}`, description: statusWords[cargo.state][lang], url };
    return forgeOf(hub, connection).setStatus(cargo, label);
  }

  const key = statusKey(statusSecret, cargo.submission);
  if (connection.kind === 'webhook') {
    const { kind: _, ...grade } = cargo;
    const { externalId: student } = await db.person.findUniqueOrThrow({ where: { id: parcel.personId } });
    const { commit } = await db.submission.findUniqueOrThrow({ where: { id: cargo.submission } });
    const data = {
      assignment: assignment.slug,
      student,
      commit,
      statusUrl: `${serviceUrl}/api/v1/status/${key}`,
      ...grade,
    };
    const event = { id: `msg_${parcel.reference}`, type: 'submission.graded', at: parcel.queuedAt, data };
    return sendEvent(hub.http, connection.baseUrl, secretsOf(hub, connection).hookSecret, event);
  }

  const gradebook = await gradebookOf(hub, connection);
  const userId = await remoteIdOf(hub, connection, gradebook, parcel.personId);
  const reference = `WG-${parcel.reference.slice(0, 8)}`;
  const lines = [
    ...feedbackLines(cargo, lang, `${serviceUrl}/status/${key}`),
    `${feedbackWords.reference[lang]} ${reference}`,
  ];
  await gradebook.send({ activityId: remoteId, userId, grade: cargo, lines, reference, stampedAt });
}
