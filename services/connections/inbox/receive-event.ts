import { z } from 'zod';
import { Refusal, unknown } from '../../http/errors.ts';
import type { Connection } from '../../storage/generated/client.ts';
import { storableText } from '../../storage/storable.ts';
import { secretsOf, settingsOf } from '../clients.ts';
import { type Incoming, requireSecret } from '../common/incoming.ts';
import type { ConnectionKind } from '../common/kinds.ts';
import { isForge } from '../common/kinds.ts';
import { repositorySecret } from '../common/secrets.ts';
import { canonicalRepository } from '../common/urls-in-html.ts';
import { markHeardFrom } from '../connections.ts';
import type { ConnectionContext } from '../context.ts';
import { readCanvasEvent } from '../systems/canvas/events.ts';
import { readPush } from '../systems/forges/events.ts';
import { readMoodleEvent } from '../systems/moodle/events.ts';
import { pollSoon } from './poll.ts';
import { receivePush } from './pushes.ts';

export const eventQuerySchema = z.object({ secret: z.string().optional(), repository: z.string().optional() });

export const eventOutcomeSchema = z.enum(['received', 'repeated', 'ignored']);

async function verifyAndRecord(
  context: ConnectionContext,
  connection: Connection,
  incoming: Incoming,
  { secret, repository }: z.infer<typeof eventQuerySchema>,
): Promise<z.infer<typeof eventOutcomeSchema>> {
  const { kind } = connection;
  const { hookSecret } = secretsOf(context, connection);
  if (isForge(kind)) {
    const push = readPush(kind, incoming, repository ? repositorySecret(hookSecret, repository) : hookSecret);
    if (push && repository && canonicalRepository(push.cloneUrl) !== canonicalRepository(repository)) {
      throw new Refusal(401, 'bad-signature', "This hook's secret is for another repository.");
    }
    return push ? receivePush(context, connection, push) : 'ignored';
  }
  if (kind === 'canvas') requireSecret(secret, hookSecret, 'The parameter "secret"');
  const eventId =
    kind === 'canvas'
      ? await readCanvasEvent(incoming, settingsOf(connection), context.keySets)
      : readMoodleEvent(incoming, hookSecret);
  if (eventId === null) return 'ignored';
  await pollSoon(context, connection.id, eventId);
  return 'received';
}

/** Verifies an event with the secret of the connection that its address names, and acts on it. */
export async function receiveEvent(
  context: ConnectionContext,
  { kind, hook }: { kind: ConnectionKind; hook: string },
  incoming: Incoming,
  query: z.infer<typeof eventQuerySchema>,
): Promise<z.infer<typeof eventOutcomeSchema>> {
  const { db } = context.store;
  const connection = await db.connection.findFirst({ where: { kind, hook: storableText(hook) } });
  if (!connection) throw unknown('connection');
  const outcome = await verifyAndRecord(context, connection, incoming, query);
  await markHeardFrom(db, connection);
  return outcome;
}
