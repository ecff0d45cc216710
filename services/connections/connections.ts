import { randomBytes } from 'node:crypto';
import { saveGitCredential } from '../courses/repositories/git-credentials.ts';
import { unknown } from '../http/errors.ts';
import type { CourseScope } from '../http/scope.ts';
import type { Database } from '../storage/database.ts';
import type { Connection } from '../storage/generated/client.ts';
import type { Store } from '../storage/open-store.ts';
import { storable } from '../storage/storable.ts';
import { sealSecrets, secretsOf, settingsOf } from './clients.ts';
import { isForge } from './common/kinds.ts';
import { newHookSecret } from './common/secrets.ts';
import type { ConnectionContext } from './context.ts';
import type { ConnectionChange, ConnectionView, NewConnection } from './contract.ts';
import { viewLink } from './links.ts';
import { checkAddress } from './outbound/address-rule.ts';
import { newPrivateKey } from './systems/lti/tool-key.ts';

export async function listConnections(
  db: Database,
  where: { courseId: number } | { id: number },
): Promise<ConnectionView[]> {
  const rows = await db.connection.findMany({
    where,
    orderBy: { id: 'asc' },
    include: {
      links: { orderBy: { id: 'asc' }, include: { assignment: { select: { slug: true } } } },
      contexts: { orderBy: { id: 'asc' } },
    },
  });
  return rows.map((row) => ({
    ...row,
    settings: settingsOf(row),
    heardAt: row.heardAt?.toISOString() ?? null,
    links: row.links.map((link) => viewLink(link, link.assignment.slug)),
  }));
}

async function viewConnection(db: Database, id: number): Promise<ConnectionView> {
  const [view] = await listConnections(db, { id });
  if (!view) throw unknown('connection');
  return view;
}

/** Makes a forge's token the course's Git credential for that server. A deploy key is never replaced. */
async function saveCloneToken(
  { db, vault }: Store,
  { courseId, baseUrl }: Connection,
  token: string,
  { replace }: { replace: boolean },
): Promise<void> {
  const key = { courseId, origin: new URL(baseUrl).origin };
  const stored = await db.gitCredential.findFirst({ where: key });
  if (stored && !(replace && stored.kind === 'token')) return;
  // All four forges accept a token as the password of the user "oauth2".
  await saveGitCredential(db, vault, key, { kind: 'token', user: 'oauth2', token });
}

/** `serviceUrl` is our own address, as the instructor's browser has just used it. */
export async function createConnection(
  context: ConnectionContext,
  scope: CourseScope,
  given: NewConnection,
  serviceUrl: string,
): Promise<ConnectionView> {
  const { db } = context.store;
  const { kind } = given;
  const { url } = checkAddress(given.baseUrl, context.config.lms.hosts);
  const identity = {
    hook: randomBytes(16).toString('hex'),
    baseUrl: kind === 'webhook' ? new URL(given.baseUrl).href : url,
  };
  const token = 'token' in given ? given.token : '';
  const privateKey = kind === 'lti' ? await newPrivateKey() : null;
  const connection = await db.connection.create({
    data: {
      ...identity,
      kind,
      courseId: scope.course.id,
      ownerId: scope.personId,
      remoteCourse: 'remoteCourse' in given ? given.remoteCourse : null,
      serviceUrl,
      settings: {},
      sealed: sealSecrets(context, identity, { token, hookSecret: newHookSecret(), privateKey }),
    },
  });
  if (isForge(kind)) await saveCloneToken(context.store, connection, token, { replace: false });
  return viewConnection(db, connection.id);
}

export async function changeConnection(
  context: ConnectionContext,
  connection: Connection,
  change: ConnectionChange,
  ownerId: number,
): Promise<ConnectionView> {
  const { db } = context.store;
  const { id, kind } = connection;
  const secrets = secretsOf(context, connection);
  const earlierPlatform = settingsOf(connection).platform;
  const { platform, eventsKeysUrl } = change.settings;
  for (const url of [platform?.tokenUrl, platform?.keysUrl, eventsKeysUrl]) {
    if (url) checkAddress(url, context.config.lms.hosts);
  }

  // The LTI registration address is derived from the secret. Removing a platform must not reopen the used address.
  const needsNewSecret = change.newSecret || (earlierPlatform && !platform);
  const sealed = sealSecrets(context, connection, {
    ...secrets,
    hookSecret: needsNewSecret ? newHookSecret() : secrets.hookSecret,
    token: change.token ?? secrets.token,
  });
  await db.$transaction(async (tx) => {
    await tx.connection.update({ where: { id }, data: { settings: storable(change.settings), sealed, ownerId } });
    if (!earlierPlatform || earlierPlatform.issuer === platform?.issuer) return;
    // Under another issuer, the stored ids would name other people and other courses.
    const where = { connectionId: id };
    await tx.remoteUser.deleteMany({ where });
    await tx.ltiContext.deleteMany({ where });
    await tx.link.deleteMany({ where });
  });
  if (isForge(kind) && change.token) await saveCloneToken(context.store, connection, change.token, { replace: true });
  return viewConnection(db, id);
}

export async function deleteConnection(db: Database, { id }: Connection): Promise<void> {
  await db.connection.delete({ where: { id } });
}

/** Records that a verified event or launch has just come through a connection. */
export async function markHeardFrom(db: Database, { id }: Connection): Promise<void> {
  await db.connection.updateMany({ where: { id }, data: { heardAt: new Date() } });
}

/** Lets one course of an LTI platform in, in place of the one that was approved before. */
export function approveLtiContext(db: Database, { id: connectionId }: Connection, id: number): Promise<void> {
  return db.$transaction(async (tx) => {
    const { count } = await tx.ltiContext.updateMany({ where: { connectionId, id }, data: { approved: true } });
    if (count === 0) throw unknown('context');
    const replaced = await tx.ltiContext.updateMany({
      where: { connectionId, approved: true, id: { not: id } },
      data: { approved: false },
    });
    // The existing links point at gradebook columns of the course that has been replaced.
    if (replaced.count > 0) await tx.link.deleteMany({ where: { connectionId } });
  });
}
