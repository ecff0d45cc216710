import { randomBytes } from 'node:crypto';
import { saveGitCredential } from '../courses/repositories/git-credentials.ts';
import { revisionOf } from '../http/revisions.ts';
import type { CourseScope } from '../http/scope.ts';
import type { Database } from '../storage/database.ts';
import type { Connection } from '../storage/generated/client.ts';
import type { Store } from '../storage/open-store.ts';
import { refuse } from './access.ts';
import { sealSecrets, settingsOf } from './clients.ts';
import { type ConnectionKind, isForge } from './common/kinds.ts';
import { newHookSecret } from './common/secrets.ts';
import type { ConnectionContext } from './context.ts';
import type { ConnectionView, NewConnection } from './contract.ts';
import { viewLink } from './links.ts';
import { checkAddress } from './outbound/address-rule.ts';
import { newPrivateKey } from './systems/lti/tool-key.ts';

/** Every edit seals the secrets afresh, so the revision changes even when only the token does. */
export const connectionRevision = (connection: Connection): string =>
  revisionOf([connection.sealed, settingsOf(connection)]);

export const newHook = (): string => randomBytes(16).toString('hex');

/** The pages of a course, whose address people paste in place of the site's. */
const coursePages: Partial<Record<ConnectionKind, RegExp>> = {
  moodle: /\/(course\/view|user\/index|login\/index|mod\/assign\/view|my\/courses)\.php$/,
  canvas: /\/courses(\/.*)?$/,
};

/** The address to store for what an instructor typed. It must pass the rule on addresses. */
export function addressFor({ config }: ConnectionContext, kind: ConnectionKind, typed: string): string {
  const { url } = checkAddress(typed, config.lms.hosts);
  if (kind === 'webhook') return new URL(typed).href;
  const page = coursePages[kind];
  return page ? url.replace(page, '') : url;
}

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
    revision: connectionRevision(row),
    heardAt: row.heardAt?.toISOString() ?? null,
    links: row.links.map((link) => viewLink(link, link.assignment.slug)),
  }));
}

export async function viewConnection(db: Database, id: number): Promise<ConnectionView> {
  const [view] = await listConnections(db, { id });
  if (!view) throw refuse('unknown-connection');
  return view;
}

/** Makes a forge's token the course's Git credential for that server. A deploy key is never replaced. */
export async function saveCloneToken(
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
  const identity = { hook: newHook(), baseUrl: addressFor(context, kind, given.baseUrl) };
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
    if (count === 0) throw refuse('unknown-context');
    const replaced = await tx.ltiContext.updateMany({
      where: { connectionId, approved: true, id: { not: id } },
      data: { approved: false },
    });
    // The existing links point at gradebook columns of the course that has been replaced.
    if (replaced.count > 0) await tx.link.deleteMany({ where: { connectionId } });
  });
}
