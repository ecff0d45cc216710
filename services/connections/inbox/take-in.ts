import { CheckoutError } from '../../../core/git/checkout-error.ts';
import { readPastedAddress } from '../../../core/git/pasted-address.ts';
import { declineMessages } from '../../../core/messages/service/service.ts';
import { loginOf } from '../../accounts/people.ts';
import { writeToOutbox } from '../../grades/outbox/record.ts';
import { Declined } from '../../storage/declined.ts';
import type { Connection, InboxItem } from '../../storage/generated/client.ts';
import { queueSoon } from '../../storage/job-queues.ts';
import { storableText } from '../../storage/storable.ts';
import { createSubmission } from '../../submissions/create-submission.ts';
import type { ConnectionContext } from '../context.ts';
import { draftFromHandIn } from './hand-ins.ts';
import { contentSchema, type Resolution, WaitInInbox } from './inbox-item.ts';
import { draftFromPush } from './pushes.ts';
import { submitRefused } from './refused-events.ts';

async function submit(
  context: ConnectionContext,
  connection: Connection,
  item: InboxItem,
  resolution?: Resolution,
): Promise<void> {
  const { db, queues } = context.store;
  const content = contentSchema.parse(item.content);
  const { push } = content;
  const draft = push
    ? await draftFromPush(context, connection, item, push, resolution)
    : await draftFromHandIn(context, connection, item, content, resolution);
  if (!draft) return;
  const { link, personId, deliveryId, ...rest } = draft;
  const { repoUrl, ref } = readPastedAddress(draft.repoUrl, draft.ref, context.config.gitHosts);
  // This is stored first, because the submission's transaction looks the push up to report its commit status.
  await db.inboxItem.update({ where: { id: item.id }, data: { linkId: link.id, deliveryId }, select: { id: true } });
  const student = loginOf(await db.person.findUniqueOrThrow({ where: { id: personId } }));
  try {
    const given = {
      ...rest,
      assignment: link.assignment,
      student,
      repoUrl,
      ref,
      deliveryId,
      receivedAt: item.receivedAt,
    };
    const { added } = await createSubmission(db, { ...given, actorId: resolution?.actorId });
    queueSoon(queues, added, context.log);
  } catch (error) {
    if (error instanceof Declined && push) {
      const status = {
        kind: 'status',
        state: 'declined',
        repository: push.repository,
        commit: push.commit,
        submission: null,
      } as const;
      await db.$transaction((tx) => writeToOutbox(tx, { linkId: link.id, personId, subject: item.key }, status));
    }
    throw error;
  }
}

/** Turns an inbox item into a submission, or leaves it waiting with the reason. Doing so twice makes one submission. */
export async function takeIn(context: ConnectionContext, id: number, resolution?: Resolution): Promise<void> {
  const { db } = context.store;
  const { connection, assignment, ...item } = await db.inboxItem.findUniqueOrThrow({
    where: { id },
    include: { connection: { include: { course: true } }, assignment: { include: { course: true } } },
  });
  if (item.state !== (resolution ? 'waiting' : 'received')) return;
  const lang = (connection ?? assignment)?.course.language ?? 'en';
  function waitFor(err: unknown): WaitInInbox {
    if (err instanceof WaitInInbox) return err;
    if (err instanceof CheckoutError) return new WaitInInbox('unusable-url', err.messageIn(lang));
    if (err instanceof Declined) return new WaitInInbox('declined', declineMessages[err.code][lang]);
    context.log.error({ err, inboxItemId: id }, 'could not take in an inbox item');
    return new WaitInInbox('our-fault');
  }
  const submitting = connection
    ? submit(context, connection, item, resolution)
    : submitRefused(context, item, resolution);
  const wait = await submitting.then(() => null, waitFor);
  await db.inboxItem.updateMany({
    where: { id, state: { not: 'submitted' } },
    data: wait
      ? { state: 'waiting', reason: wait.reason, detail: storableText(wait.message.slice(0, 2000)) }
      : { state: 'submitted', reason: null, detail: null, report: null },
  });
}

/** Processes the oldest new inbox item. False if there was none. */
export async function takeInNext(context: ConnectionContext): Promise<boolean> {
  const next = await context.store.db.inboxItem.findFirst({
    where: { state: 'received' },
    orderBy: { id: 'asc' },
    select: { id: true },
  });
  if (next) await takeIn(context, next.id);
  return next !== null;
}
