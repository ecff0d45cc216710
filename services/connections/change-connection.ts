import { refuseIfStale } from '../http/revisions.ts';
import type { Transaction } from '../storage/database.ts';
import { Declined } from '../storage/declined.ts';
import type { Connection } from '../storage/generated/client.ts';
import { storable } from '../storage/storable.ts';
import { notFor, refuse } from './access.ts';
import { classroomOf, firstAddressOf, isClassroom, sealSecrets, secretsOf, settingsOf } from './clients.ts';
import { isForge } from './common/kinds.ts';
import { newHookSecret } from './common/secrets.ts';
import { addressFor, connectionRevision, newHook, saveCloneToken, viewConnection } from './connections.ts';
import type { ConnectionContext } from './context.ts';
import type { ConnectionChange, ConnectionView } from './contract.ts';
import { checkAddress } from './outbound/address-rule.ts';
import { newPrivateKey } from './systems/lti/tool-key.ts';

/** The connection as it will be stored. No credential of the old address goes to a new one. */
async function edited(context: ConnectionContext, connection: Connection, change: ConnectionChange) {
  const { kind } = connection;
  const { platform, eventsKeysUrl } = change.settings;
  for (const url of [platform?.tokenUrl, platform?.keysUrl, eventsKeysUrl]) {
    if (url) checkAddress(url, context.config.lms.hosts);
  }
  if (change.remoteCourse && !isClassroom(connection)) throw notFor(connection);
  const secrets = secretsOf(context, connection);
  const baseUrl = change.baseUrl ? addressFor(context, kind, change.baseUrl) : connection.baseUrl;
  const moves = baseUrl !== connection.baseUrl;
  if (moves && secrets.token && !change.token) throw refuse('token-needed');

  // An LTI tool's credential is its key, which the platform finds by the hook. A new address gets new ones of both.
  const isNewTool = kind === 'lti' && moves;
  if (isNewTool && platform) throw refuse('registered-elsewhere');
  // The LTI registration address is derived from the secret. Removing a platform must not reopen the used address.
  const needsNewSecret = change.newSecret || (settingsOf(connection).platform && !platform);
  const identity = { baseUrl, hook: isNewTool ? newHook() : connection.hook };
  return {
    ...identity,
    remoteCourse: change.remoteCourse ?? connection.remoteCourse,
    settings: storable({ ...change.settings, firstBaseUrl: firstAddressOf(connection) }),
    sealed: sealSecrets(context, identity, {
      token: change.token ?? secrets.token,
      hookSecret: needsNewSecret ? newHookSecret() : secrets.hookSecret,
      privateKey: isNewTool ? await newPrivateKey() : secrets.privateKey,
    }),
  };
}

/**
 * Requires every linked activity to be at the connection's new place, with the same ids and name. Otherwise the same
 * ids would send grades to other activities and other people. Returns whether there was any link to show it.
 */
async function requireSameActivities(context: ConnectionContext, moved: Connection): Promise<boolean> {
  const links = await context.store.db.link.findMany({ where: { connectionId: moved.id } });
  if (links.length === 0) return false;
  const activities = await classroomOf(context, moved).activities();
  const lost = links.filter(
    (link) =>
      !activities.some(
        ({ id, eventId, name }) => id === link.remoteId && eventId === link.eventId && name === link.remoteName,
      ),
  );
  if (lost.length > 0) throw refuse('links-elsewhere', lost.map(({ remoteName }) => remoteName).join(', '));
  return true;
}

/** Under another site or issuer, the stored ids would name other people and other courses. */
async function forgetRemoteIds(tx: Transaction, connectionId: number): Promise<void> {
  const where = { connectionId };
  await tx.remoteUser.deleteMany({ where });
  await tx.ltiContext.deleteMany({ where });
  await tx.link.deleteMany({ where });
}

export async function changeConnection(
  context: ConnectionContext,
  connection: Connection,
  change: ConnectionChange,
  ownerId: number,
): Promise<ConnectionView> {
  const { db } = context.store;
  const { id, kind, sealed, settings } = connection;
  refuseIfStale(change.revision, connectionRevision(connection));
  const data = await edited(context, connection, change);
  const changed = { ...connection, ...data };

  const moves = data.baseUrl !== connection.baseUrl;
  const pointsElsewhere = isClassroom(connection) && (moves || data.remoteCourse !== connection.remoteCourse);
  const isSameCourse = pointsElsewhere && (await requireSameActivities(context, changed));
  const earlierIssuer = settingsOf(connection).platform?.issuer;
  const isOtherIssuer = earlierIssuer !== undefined && earlierIssuer !== change.settings.platform?.issuer;
  const isOtherSite = isClassroom(connection) && moves && !isSameCourse;

  await db.$transaction(async (tx) => {
    const where = { id, sealed, settings: { equals: settings ?? {} } };
    const { count } = await tx.connection.updateMany({ where, data: { ...data, ownerId } });
    if (count === 0) throw new Declined('changed-meanwhile');
    if (isOtherIssuer || isOtherSite) await forgetRemoteIds(tx, id);
    // Links are polled again at once, since the edit may have removed the cause of a fault.
    await tx.link.updateMany({ where: { connectionId: id, pollAt: { not: null } }, data: { pollAt: new Date() } });
  });
  if (isForge(kind) && change.token) await saveCloneToken(context.store, changed, change.token, { replace: !moves });
  context.wakeUp.emit('work');
  return viewConnection(db, id);
}
