import { randomUUID } from 'node:crypto';
import { nameOf, slugsFor } from '../../../core/course/assignment-name.ts';
import { isReadOnly } from '../../../core/course/lifecycle.ts';
import type { Lang } from '../../../core/language.ts';
import { isOutOfSight } from '../../courses/sight.ts';
import { writable } from '../../courses/states.ts';
import { readRubric } from '../../courses/stored-packs.ts';
import { columnNamed, columnsOf, isSameColumn } from '../../grades/outbox/columns.ts';
import { type Column, columnSchema } from '../../grades/outbox/payload.ts';
import type { Role } from '../../http/schemas.ts';
import type { Connection } from '../../storage/generated/client.ts';
import { storableText } from '../../storage/storable.ts';
import { advantageOf, serviceUrlOf, toolKeyOf } from '../clients.ts';
import type { Platform } from '../common/kinds.ts';
import type { ConnectionContext } from '../context.ts';
import { addLink } from '../links.ts';
import { describeColumn } from '../lti-columns.ts';
import { deepLinkClaim, type Launch, LaunchRefusal, ltiClaim } from '../systems/lti/launch-token.ts';
import { toolUrls } from '../systems/lti/registration.ts';
import { signAsTool } from '../systems/lti/tool-key.ts';

export interface Choice {
  label: string;
  /** The signed answer that makes the platform add this activity. */
  jwt: string;
}

/** Each activity that a teacher can add. They are signed in advance, so that choosing needs no session. */
export async function deepLinkChoices(
  context: ConnectionContext,
  connection: Connection,
  platform: Platform,
  launch: Launch,
  lang: Lang,
): Promise<Choice[]> {
  const { db } = context.store;
  const assignments = await db.assignment.findMany({
    where: { courseId: connection.courseId, ...writable, course: writable },
    orderBy: { id: 'asc' },
  });
  const url = toolUrls(serviceUrlOf(context, connection), connection.hook).launch;
  const key = toolKeyOf(context, connection);
  const choices: Choice[] = [];
  for (const assignment of assignments) {
    for (const column of columnsOf(await readRubric(db, assignment.packDigest))) {
      const lineItem = await describeColumn(db, assignment, column, lang);
      const custom = { assignment: assignment.slug, column };
      const claims = {
        iss: platform.clientId,
        aud: platform.issuer,
        nonce: randomUUID(),
        [`${ltiClaim}deployment_id`]: launch.deployment_id,
        [`${ltiClaim}message_type`]: 'LtiDeepLinkingResponse',
        [`${ltiClaim}version`]: '1.3.0',
        [`${deepLinkClaim}data`]: launch.deep_linking_settings?.data,
        [`${deepLinkClaim}content_items`]: [
          { type: 'ltiResourceLink', title: lineItem.label, url, custom, lineItem, window: { targetName: '_blank' } },
        ],
      };
      choices.push({ label: lineItem.label, jwt: await signAsTool(key, claims, 900) });
    }
  }
  return choices;
}

/** The column of a launch. Moodle leaves it out when the activity has several, and then we look for our tag. */
async function launchedColumn(
  context: ConnectionContext,
  connection: Connection,
  { endpoint, resource_link }: Launch,
  column: Column,
): Promise<string | undefined> {
  if (endpoint?.lineitem || !endpoint?.lineitems || !resource_link) return endpoint?.lineitem ?? undefined;
  const columns = await (await advantageOf(context, connection)).columns({ resource_link_id: resource_link.id });
  return columns.find(({ tag }) => isSameColumn(tag, column))?.id;
}

/** Returns the page that a launch leads to. Deep linking never reveals the column, so the first launch links it. */
export async function openActivity(
  context: ConnectionContext,
  connection: Connection,
  launch: Launch,
  role: Role,
): Promise<string> {
  const { db } = context.store;
  const { assignment: slug, column: named } = launch.custom;
  if (!slug) return `/courses/${connection.courseId}`;
  // The custom parameters are checked, because a teacher can edit them. The name is what counts, since an LMS course
  // that was copied to a new term still carries the old term's slugs.
  const slugs = slugsFor(nameOf(storableText(slug)), connection.courseId);
  const assignment = await db.assignment.findFirst({
    where: { slug: { in: slugs }, courseId: connection.courseId },
    include: { course: true },
  });
  const asked = columnSchema.safeParse(named ?? 'total').data;
  if (!assignment || !asked) {
    throw new LaunchRefusal('unknown-activity', `assignment=${slug} column=${named ?? 'total'}`);
  }
  const column = columnNamed(await readRubric(db, assignment.packDigest), asked);

  const { course } = assignment;
  if (isOutOfSight({ course, assignment, role })) throw new LaunchRefusal('not-available');
  const page = `/assignments/${assignment.slug}`;
  if (isReadOnly(course, assignment)) return page;

  // A failure here is only logged: the student can still hand in, and the next launch tries again.
  const remoteId = await launchedColumn(context, connection, launch, column).catch((err: unknown) =>
    context.log.warn({ err }, 'could not list the columns'),
  );
  if (remoteId) {
    const key = { connectionId: connection.id, remoteId };
    const remoteName = storableText(launch.resource_link?.title ?? assignment.title);
    const link =
      (await db.link.findFirst({ where: key })) ??
      (await addLink(db, { ...key, assignmentId: assignment.id, column, remoteName, intake: false }));
    if (link && (link.assignmentId !== assignment.id || !isSameColumn(link.column, column))) {
      throw new LaunchRefusal('column-taken');
    }
  }
  return page;
}
