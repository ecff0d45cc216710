import { CheckoutError } from '../../../core/git/checkout-error.ts';
import { parseRepositoryUrl } from '../../../core/git/repository-address.ts';
import { declineMessages } from '../../../core/messages/service/service.ts';
import { loginOf } from '../../accounts/people.ts';
import { post } from '../../grades/outbox/record.ts';
import { Declined } from '../../storage/declined.ts';
import type { Arrival, Connection } from '../../storage/generated/client.ts';
import { storableText } from '../../storage/storable.ts';
import { createSubmission } from '../../submissions/create-submission.ts';
import type { Hub } from '../context.ts';
import { handedInWork } from './hand-ins.ts';
import { contentSchema, type Ruling, Wait } from './inbox-item.ts';
import { pushedWork } from './pushes.ts';
import { submitRefused } from './refused-events.ts';

async function submit(hub: Hub, connection: Connection, arrival: Arrival, ruling?: Ruling): Promise<void> {
  const { db, queues } = hub.store;
  const content = contentSchema.parse(arrival.content);
  const { push } = content;
  const work = push
    ? await pushedWork(hub, connection, arrival, push, ruling)
    : await handedInWork(db, connection, arrival, content, ruling);
  if (!work) return;
  const { link, personId, deliveryId, ...rest } = work;
  const { url: repoUrl } = parseRepositoryUrl(work.repoUrl, hub.config.gitHosts);
  // First, because the submission's own transaction looks for the push whose status it has to report.
  await db.arrival.update({ where: { id: arrival.id }, data: { linkId: link.id, deliveryId }, select: { id: true } });
  const student = loginOf(await db.person.findUniqueOrThrow({ where: { id: personId } }));
  try {
    const given = {
      ...rest,
      assignment: link.assignment,
      student,
      repoUrl,
      deliveryId,
      receivedAt: arrival.receivedAt,
    };
    const { added } = await createSubmission(db, { ...given, actorId: ruling?.actorId });
    queues.add(added).catch((err: unknown) => hub.log.warn({ err }, 'could not queue the job yet'));
  } catch (error) {
    if (error instanceof Declined && push) {
      const status = {
        kind: 'status',
        state: 'declined',
        repository: push.repository,
        commit: push.commit,
        submission: null,
      } as const;
      await db.$transaction((tx) => post(tx, { linkId: link.id, personId, subject: arrival.key }, status));
    }
    throw error;
  }
}

/** Makes an arrival a submission, or leaves it in the inbox with the reason. Doing so twice makes one submission. */
export async function takeIn(hub: Hub, id: number, ruling?: Ruling): Promise<void> {
  const { db } = hub.store;
  const { connection, assignment, ...arrival } = await db.arrival.findUniqueOrThrow({
    where: { id },
    include: { connection: { include: { course: true } }, assignment: { include: { course: true } } },
  });
  if (arrival.state !== (ruling ? 'waiting' : 'received')) return;
  const lang = (connection ?? assignment)?.course.language ?? 'en';
  function waitFor(err: unknown): Wait {
    if (err instanceof Wait) return err;
    if (err instanceof CheckoutError) return new Wait('unusable-url', err.messageIn(lang));
    if (err instanceof Declined) return new Wait('declined', declineMessages[err.code][lang]);
    hub.log.error({ err, arrivalId: id }, 'could not take an arrival in');
    return new Wait('our-fault');
  }
  const submitting = connection ? submit(hub, connection, arrival, ruling) : submitRefused(hub, arrival, ruling);
  const wait = await submitting.then(() => null, waitFor);
  await db.arrival.updateMany({
    where: { id, state: { not: 'submitted' } },
    data: wait
      ? { state: 'waiting', reason: wait.reason, detail: storableText(wait.message.slice(0, 2000)) }
      : { state: 'submitted', reason: null, detail: null, report: null },
  });
}

/** Takes in the oldest arrival. False if there was none. */
export async function takeInNext(hub: Hub): Promise<boolean> {
  const next = await hub.store.db.arrival.findFirst({
    where: { state: 'received' },
    orderBy: { id: 'asc' },
    select: { id: true },
  });
  if (next) await takeIn(hub, next.id);
  return next !== null;
}
