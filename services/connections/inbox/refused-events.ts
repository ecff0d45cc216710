import { readPastedAddress } from '../../../core/git/pasted-address.ts';
import type { Lang } from '../../../core/language.ts';
import { declineMessages } from '../../../core/messages/service/service.ts';
import { loginOf } from '../../accounts/people.ts';
import { Refusal } from '../../http/errors.ts';
import { withoutCredentials } from '../../runtime/log.ts';
import type { Database } from '../../storage/database.ts';
import { Declined } from '../../storage/declined.ts';
import type { InboxItem } from '../../storage/generated/client.ts';
import { queueSoon } from '../../storage/job-queues.ts';
import { storable } from '../../storage/storable.ts';
import { createSubmission } from '../../submissions/create-submission.ts';
import type { ConnectionContext } from '../context.ts';
import { contentSchema, type Resolution, WaitInInbox } from './inbox-item.ts';

export interface RefusedEvent {
  assignmentId: number;
  deliveryId: string;
  student: string;
  repoUrl: string;
  ref?: string | null | undefined;
  reportOnly?: boolean | undefined;
}

function waitFor(error: unknown, lang: Lang): WaitInInbox | null {
  if (error instanceof Refusal) return new WaitInInbox('unusable-url', error.message);
  if (!(error instanceof Declined)) return null;
  return error.code === 'not-enrolled'
    ? new WaitInInbox('unknown-student')
    : new WaitInInbox('declined', declineMessages[error.code][lang]);
}

/** Puts an event that the generic webhook refused into the inbox, because its sender may never tell anyone. */
export async function keepRefused(db: Database, event: RefusedEvent, error: unknown, lang: Lang): Promise<void> {
  const wait = waitFor(error, lang);
  if (!wait) return;
  const { assignmentId, deliveryId: key, student, repoUrl, ref, reportOnly = false } = event;
  const content = { event: key, urls: [withoutCredentials(repoUrl)], sent: { student, ref: ref || null, reportOnly } };
  const described = storable({ content, reason: wait.reason, detail: wait.message });
  await db.inboxItem.createMany({
    data: { ...described, assignmentId, key, state: 'waiting', receivedAt: new Date() },
    skipDuplicates: true,
  });
}

/** Submits a refused event under its own id, so that the instructor and a retry by the sender make one submission. */
export async function submitRefused(
  { store: { db, queues }, config, log }: ConnectionContext,
  item: InboxItem,
  resolution?: Resolution,
): Promise<void> {
  const { sent, urls } = contentSchema.parse(item.content);
  if (!sent || item.assignmentId === null) throw new Error('The inbox item did not come by the generic webhook');
  const assignment = await db.assignment.findUniqueOrThrow({
    where: { id: item.assignmentId },
  });
  const { repoUrl, ref } = readPastedAddress(resolution?.repoUrl ?? urls[0] ?? '', sent.ref, config.gitHosts);
  const student = resolution?.person
    ? loginOf(await db.person.findUniqueOrThrow({ where: { id: resolution.person } }))
    : sent.student;
  const origin = { deliveryId: item.key, receivedAt: item.receivedAt, actorId: resolution?.actorId };
  const { added } = await createSubmission(db, { ...sent, ...origin, assignment, student, repoUrl, ref });
  queueSoon(queues, added, log);
}
