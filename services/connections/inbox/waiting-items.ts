import type { Lang } from '../../../core/language.ts';
import { waitWords } from '../../../core/messages/service/lms.ts';
import { Refusal } from '../../http/errors.ts';
import type { Database } from '../../storage/database.ts';
import { refuse } from '../access.ts';
import { waitReasonSchema } from '../common/kinds.ts';
import type { ConnectionContext } from '../context.ts';
import type { InboxItemView } from './contract.ts';
import type { Resolution } from './inbox-item.ts';
import { contentSchema } from './inbox-item.ts';
import { takeIn } from './take-in.ts';

const waitingIn = (courseId: number) => ({
  state: 'waiting' as const,
  OR: [{ connection: { courseId } }, { assignment: { courseId } }],
});

/** The hand-ins and pushes of a course that wait for an instructor, oldest first. */
export async function listWaitingItems(db: Database, courseId: number): Promise<InboxItemView[]> {
  const slugOnly = { select: { slug: true } } as const;
  const rows = await db.inboxItem.findMany({
    where: waitingIn(courseId),
    orderBy: { id: 'asc' },
    omit: { report: true },
    include: {
      connection: { select: { kind: true } },
      assignment: slugOnly,
      link: { select: { assignment: slugOnly } },
    },
  });
  return rows.map(({ id, connectionId, connection, assignment, link, content, receivedAt, reason, detail }) => {
    const { profile, push, sent, urls, reportName } = contentSchema.parse(content);
    const senderNames = [sent?.student, push?.pusher, profile?.name, profile?.email, profile && `#${profile.id}`];
    return {
      id,
      connection: connectionId,
      kind: connection?.kind ?? 'webhook',
      assignment: (link?.assignment ?? assignment)?.slug ?? null,
      sender: senderNames.filter(Boolean).join(' · '),
      urls,
      commit: push?.commit ?? null,
      report: reportName,
      receivedAt: receivedAt.toISOString(),
      reason: waitReasonSchema.parse(reason),
      detail: detail ?? '',
    };
  });
}

/** Makes a waiting item a submission with an instructor's help, or refuses with the reason why it still waits. */
export async function resolveItem(
  context: ConnectionContext,
  courseId: number,
  id: number,
  resolution: Resolution,
  lang: Lang,
): Promise<void> {
  const { db } = context.store;
  const findWaiting = () => db.inboxItem.findFirst({ where: { id, ...waitingIn(courseId) }, omit: { report: true } });
  const item = await findWaiting();
  if (!item) throw refuse('unknown-inbox-item');
  if (resolution.person !== undefined) {
    const students = await db.enrolment.count({ where: { courseId, personId: resolution.person, role: 'student' } });
    if (students === 0) throw refuse('unknown-student');
  }
  if (resolution.link !== undefined) {
    const links = await db.link.count({ where: { id: resolution.link, connectionId: item.connectionId ?? 0 } });
    if (links === 0) throw refuse('unknown-link');
  }

  await takeIn(context, id, resolution);
  const stillWaiting = await findWaiting();
  if (!stillWaiting) return;
  const reason = waitWords[waitReasonSchema.parse(stillWaiting.reason)][lang];
  throw new Refusal(409, 'still-waiting', `${reason} ${stillWaiting.detail}`.trim());
}

/** The row is kept, so that the next poll does not bring the item back. */
export async function dismissItem(db: Database, courseId: number, id: number): Promise<void> {
  const { count } = await db.inboxItem.updateMany({
    where: { id, ...waitingIn(courseId) },
    data: { state: 'dismissed', report: null },
  });
  if (count === 0) throw refuse('unknown-inbox-item');
}
