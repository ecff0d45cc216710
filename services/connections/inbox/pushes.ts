import { isReadOnly } from '../../../core/course/lifecycle.ts';
import { ownersOf, ownRepository } from '../../courses/repositories/repository-owners.ts';
import { authorsFor } from '../../courses/roster/authors.ts';
import { Refusal } from '../../http/errors.ts';
import type { Database } from '../../storage/database.ts';
import type { Assignment, Connection, InboxItem } from '../../storage/generated/client.ts';
import type { Role } from '../../storage/generated/enums.ts';
import { forgeOf } from '../clients.ts';
import { faultOf } from '../common/sync-error.ts';
import { canonicalRepository } from '../common/urls-in-html.ts';
import type { ConnectionContext } from '../context.ts';
import { triggers } from '../systems/forges/events.ts';
import type { Push } from '../systems/forges/push.ts';
import { contentSchema, digestOf, type Resolution, WaitInInbox } from './inbox-item.ts';
import type { SubmissionDraft } from './submission-draft.ts';

/** Stores a verified push, unless it is a repeat or no assignment takes its ref. */
export async function receivePush(
  { store: { db }, wakeUp }: ConnectionContext,
  connection: Connection,
  push: Push,
): Promise<'received' | 'repeated' | 'ignored'> {
  const repository = canonicalRepository(push.cloneUrl);
  if (repository !== canonicalRepository(`${connection.baseUrl}/${push.repository}`)) {
    throw new Refusal(400, 'invalid-request', `The repository is not ${push.repository} on ${connection.baseUrl}.`);
  }
  const links = await db.link.findMany({ where: { connectionId: connection.id, intake: true } });
  if (!links.some(({ trigger }) => triggers(trigger, push))) return 'ignored';
  // Repeats are recognised by the commit. The delivery's id is not signed, and a second hook would send another.
  const stream = digestOf(repository, push.ref);
  const key = digestOf(repository, push.ref, push.commit);
  const content = { event: key, urls: [push.cloneUrl], push };
  const data = { connectionId: connection.id, key, stream, content, receivedAt: new Date() };
  const { count } = await db.inboxItem.createMany({ data, skipDuplicates: true });
  wakeUp.emit('work');
  return count > 0 ? 'received' : 'repeated';
}

async function studentsOwning(db: Database, assignment: Assignment, url: string): Promise<number[]> {
  return (await ownersOf(db, assignment, url)).flatMap(({ personId, role }) => (role === 'student' ? personId : []));
}

/**
 * Holds back a push that arrives out of order. One that does not follow the previous push may be late or may follow a
 * lost one, so the forge is asked for the branch's head.
 */
async function refuseOutdated(
  context: ConnectionContext,
  connection: Connection,
  { id, stream }: InboxItem,
  push: Push,
): Promise<void> {
  if (!push.ref.startsWith('refs/heads/')) return;
  const previous = await context.store.db.inboxItem.findFirst({
    where: {
      connectionId: connection.id,
      stream,
      id: { lt: id },
      OR: [{ reason: null }, { reason: { not: 'outdated' } }],
    },
    orderBy: { id: 'desc' },
  });
  if (!previous || contentSchema.parse(previous.content).push?.commit === push.before) return;
  const head = await forgeOf(context, connection)
    .headOf(push.repository, push.ref.slice('refs/heads/'.length))
    .catch((error: unknown) => faultOf(error).detail);
  if (head !== push.commit) throw new WaitInInbox('outdated', head);
}

/**
 * Turns a push into a draft submission. The student and the assignment come from the repositories that the staff have
 * registered, never from what the event claims.
 */
export async function draftFromPush(
  context: ConnectionContext,
  connection: Connection,
  item: InboxItem,
  push: Push,
  resolution?: Resolution,
): Promise<SubmissionDraft> {
  const { db } = context.store;
  const links = await db.link.findMany({
    where: { connectionId: connection.id, ...(resolution?.link ? { id: resolution.link } : { intake: true }) },
    include: { assignment: true },
  });
  const [pusher] = await db.$queryRaw<{ personId: number; role: Role }[]>`
    SELECT "personId", role::text FROM "Enrolment"
    WHERE "courseId" = ${connection.courseId} AND lower("gitUser") = lower(${push.pusher || null}::text)
    ORDER BY "personId" LIMIT 1`;

  const claims: SubmissionDraft[] = [];
  for (const link of links.filter(({ trigger }) => resolution?.link || triggers(trigger, push))) {
    const owners = resolution?.person ? [resolution.person] : await studentsOwning(db, link.assignment, push.cloneUrl);
    const personId = owners.find((owner) => owner === pusher?.personId) ?? owners[0];
    if (personId === undefined) continue;
    const authors = await authorsFor(db, link.assignment, personId);
    if (!owners.every((owner) => authors.includes(owner))) continue;
    const repoUrl = (await ownRepository(db, link.assignment, authors, push.cloneUrl)) ?? push.cloneUrl;
    claims.push({ link, personId, repoUrl, ref: push.commit, deliveryId: `push:${link.assignmentId}:${item.key}` });
  }
  // A repository that serves a whole term also belongs to the assignments that are over.
  const current = claims.filter(({ link }) => !isReadOnly(link.assignment));
  const [draft, rival] = current.length > 0 ? current : claims;
  if (!draft) throw new WaitInInbox('unknown-repository');
  if (rival) throw new WaitInInbox('several-assignments', claims.map(({ link }) => link.assignment.title).join(', '));
  if (!resolution) {
    if ((pusher && pusher.role !== 'student') || push.pusher?.endsWith('[bot]')) {
      throw new WaitInInbox('pushed-by-staff', push.pusher ?? '');
    }
    await refuseOutdated(context, connection, item, push);
  } else if (
    resolution.person &&
    !(await ownRepository(db, draft.link.assignment, [resolution.person], push.cloneUrl))
  ) {
    const where = { courseId: connection.courseId, personId: resolution.person, repoUrl: null };
    if ((await studentsOwning(db, draft.link.assignment, push.cloneUrl)).length === 0) {
      await db.enrolment.updateMany({ where, data: { repoUrl: push.cloneUrl } });
    }
  }
  return draft;
}
