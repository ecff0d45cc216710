import { waitWords } from '../../../core/messages/service/lms.ts';
import type { Hub } from '../../lms/hub.ts';
import { contentSchema } from '../../lms/inbox/arrival.ts';
import { takeIn } from '../../lms/inbox/take-in.ts';
import { waitReasonSchema } from '../../lms/kinds.ts';
import * as api from '../contract/sync.ts';
import { langOf, Refusal, unknown } from '../errors.ts';
import type { Serve } from '../serve-route.ts';

const bySlug = { select: { slug: true } } as const;

export function inboxRoutes(serve: Serve, hub: Hub): void {
  const { db } = hub.store;
  const waitingIn = (courseId: number) => ({
    state: 'waiting' as const,
    OR: [{ connection: { courseId } }, { assignment: { courseId } }],
  });

  serve(api.getInbox, async ({ scope }) => {
    const rows = await db.arrival.findMany({
      where: waitingIn(scope.course.id),
      orderBy: { id: 'asc' },
      omit: { report: true },
      include: { connection: { select: { kind: true } }, assignment: bySlug, link: { select: { assignment: bySlug } } },
    });
    return rows.map(({ id, connectionId, connection, assignment, link, content, receivedAt, reason, detail }) => {
      const { profile, push, sent, urls, reportName } = contentSchema.parse(content);
      return {
        id,
        connection: connectionId,
        kind: connection?.kind ?? 'webhook',
        assignment: (link?.assignment ?? assignment)?.slug ?? null,
        sender: [sent?.student, push?.pusher, profile?.name, profile?.email, profile && `#${profile.id}`]
          .filter(Boolean)
          .join(' · '),
        urls,
        commit: push?.commit ?? null,
        report: reportName,
        receivedAt: receivedAt.toISOString(),
        reason: waitReasonSchema.parse(reason),
        detail: detail ?? '',
      };
    });
  });

  serve(api.resolveInboxItem, async ({ scope, params, body, request }) => {
    const courseId = scope.course.id;
    const find = () =>
      db.arrival.findFirst({ where: { id: params.item, ...waitingIn(courseId) }, omit: { report: true } });
    const item = await find();
    if (!item) throw unknown('inbox item');
    if (
      body.person !== undefined &&
      !(await db.enrolment.count({ where: { courseId, personId: body.person, role: 'student' } }))
    ) {
      throw unknown('student');
    }
    if (
      body.link !== undefined &&
      !(await db.link.count({ where: { id: body.link, connectionId: item.connectionId ?? 0 } }))
    )
      throw unknown('link');
    await takeIn(hub, item.id, { ...body, actorId: scope.personId });
    const still = await find();
    if (!still) return {};
    throw new Refusal(
      409,
      'still-waiting',
      `${waitWords[waitReasonSchema.parse(still.reason)][langOf(request)]} ${still.detail}`.trim(),
    );
  });

  serve(api.dismissInboxItem, async ({ scope, params }) => {
    // The row stays, so that the next poll does not bring it back.
    const { count } = await db.arrival.updateMany({
      where: { id: params.item, ...waitingIn(scope.course.id) },
      data: { state: 'dismissed', report: null },
    });
    if (count === 0) throw unknown('inbox item');
    return {};
  });
}
