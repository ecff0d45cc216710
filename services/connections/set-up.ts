import { createHmac, randomUUID } from 'node:crypto';
import type { Connection } from '../storage/generated/client.ts';
import { forgeOf, gradebookOf, secretsOf, serviceUrlOf, settingsOf, toolKeyOf } from './clients.ts';
import type { Fault } from './common/kinds.ts';
import { isForge } from './common/kinds.ts';
import { repositorySecret } from './common/secrets.ts';
import { faultOf } from './common/sync-error.ts';
import { canonicalRepository } from './common/urls-in-html.ts';
import type { ConnectionContext } from './context.ts';
import type { SetUp } from './contract.ts';
import { sendEvent } from './outbound/send-event.ts';
import { toolUrls } from './systems/lti/registration.ts';
import { publicPem } from './systems/lti/tool-key.ts';

/** The secret part of the LTI registration URL. It is valid for as long as the connection has no platform. */
export const invitationOf = (context: ConnectionContext, connection: Connection): string =>
  createHmac('sha256', secretsOf(context, connection).hookSecret).update('registration').digest('hex');

/** What the instructor pastes into the other system. The token that they gave us is never included. */
export function setUpOf(context: ConnectionContext, connection: Connection, repository: string | undefined): SetUp {
  const { kind, hook } = connection;
  const serviceUrl = serviceUrlOf(context, connection);
  const { hookSecret } = secretsOf(context, connection);
  const hookUrl = `${serviceUrl}/webhooks/${kind}/${hook}`;
  if (kind === 'webhook') return { hookSecret };
  // Canvas Live Events can carry a secret only in the URL.
  if (kind === 'canvas') return { hookUrl: `${hookUrl}?secret=${hookSecret}` };
  if (kind === 'lti') {
    const { login, launch, deepLink, keys } = toolUrls(serviceUrl, hook);
    return {
      ...(!settingsOf(connection).platform && {
        registrationUrl: `${serviceUrl}/lti/${hook}/register/${invitationOf(context, connection)}`,
      }),
      loginUrl: login,
      launchUrl: launch,
      deepLinkUrl: deepLink,
      keysUrl: keys,
      publicKey: publicPem(toolKeyOf(context, connection)),
    };
  }
  if (!isForge(kind) || !repository) return { hookUrl, hookSecret };
  return {
    hookUrl: `${hookUrl}?${new URLSearchParams({ repository: canonicalRepository(repository) })}`,
    hookSecret: repositorySecret(hookSecret, repository),
  };
}

/** Returns the name of what was reached, or throws a `SyncError`. No grade is changed. */
async function tryConnection(context: ConnectionContext, connection: Connection): Promise<string> {
  if (isForge(connection.kind)) return forgeOf(context, connection).test();
  if (connection.kind !== 'webhook') return (await gradebookOf(context, connection)).test();
  const event = { id: `msg_${randomUUID()}`, type: 'connection.tested', at: new Date(), data: {} };
  await sendEvent(context.http, connection.baseUrl, secretsOf(context, connection).hookSecret, event);
  return new URL(connection.baseUrl).host;
}

export async function testConnection(
  context: ConnectionContext,
  connection: Connection,
): Promise<{ reached: string | null; fault: Fault | null }> {
  try {
    return { reached: await tryConnection(context, connection), fault: null };
  } catch (error) {
    const fault = faultOf(error);
    if (fault.code === 'internal') throw error;
    return { reached: null, fault };
  }
}
