import { randomBytes } from 'node:crypto';
import { z } from 'zod';
import type { Lang } from '../../../core/language.ts';
import { isSecret } from '../../http/is-secret.ts';
import type { Database } from '../../storage/database.ts';
import type { Connection, Course } from '../../storage/generated/client.ts';
import { storable, storableText } from '../../storage/storable.ts';
import { serviceUrlOf, settingsOf } from '../clients.ts';
import type { Platform } from '../common/kinds.ts';
import { markHeardFrom } from '../connections.ts';
import type { ConnectionContext } from '../context.ts';
import { invitationOf } from '../set-up.ts';
import { LaunchRefusal, verifyLaunch } from '../systems/lti/launch-token.ts';
import type { ToolUrls } from '../systems/lti/registration.ts';
import { register, toolUrls } from '../systems/lti/registration.ts';
import type { Choice } from './activities.ts';
import { deepLinkChoices, openActivity } from './activities.ts';
import { admitContext, personOf } from './sign-in.ts';

export const loginLifeSeconds = 600;

/** What a platform sends to begin an OpenID Connect login. */
export const loginSchema = z.object({
  iss: z.string(),
  login_hint: z.string(),
  target_link_uri: z.string(),
  lti_message_hint: z.string().exactOptional(),
  client_id: z.string().exactOptional(),
});
type LoginRequest = z.infer<typeof loginSchema>;

export async function findLtiConnection(db: Database, hook: string): Promise<Connection & { course: Course }> {
  const where = { kind: 'lti', hook: storableText(hook) } as const;
  const connection = await db.connection.findFirst({ where, include: { course: true } });
  if (!connection) throw new LaunchRefusal('unknown-connection');
  return connection;
}

export function platformOf(connection: Connection): Platform {
  const { platform } = settingsOf(connection);
  if (!platform) throw new LaunchRefusal('unknown-connection');
  return platform;
}

export const toolUrlsOf = (context: ConnectionContext, connection: Connection): ToolUrls =>
  toolUrls(serviceUrlOf(context, connection), connection.hook);

export function requireSamePlatform({ issuer, clientId }: Platform, { iss, client_id }: LoginRequest): void {
  if (iss === issuer && (client_id ?? clientId) === clientId) return;
  throw new LaunchRefusal('bad-request', `iss=${iss} client_id=${client_id ?? ''}`);
}

/** Stores a fresh state and nonce, and returns the platform's address to which the browser goes with them. */
export async function beginLogin(
  context: ConnectionContext,
  connection: Connection,
  login: LoginRequest,
): Promise<{ state: string; authUrl: string }> {
  const { db } = context.store;
  const platform = platformOf(connection);
  const state = randomBytes(16).toString('hex');
  const nonce = randomBytes(16).toString('hex');
  await db.ltiLogin.deleteMany({ where: { expiresAt: { lt: new Date() } } });
  await db.ltiLogin.create({
    data: { state, nonce, connectionId: connection.id, expiresAt: new Date(Date.now() + loginLifeSeconds * 1000) },
  });

  const query = {
    scope: 'openid',
    response_type: 'id_token',
    response_mode: 'form_post',
    prompt: 'none',
    client_id: platform.clientId,
    redirect_uri: toolUrlsOf(context, connection).launch,
    login_hint: login.login_hint,
    lti_message_hint: login.lti_message_hint,
    state,
    nonce,
  };
  const url = new URL(platform.authUrl);
  for (const [name, value] of Object.entries(query)) {
    if (value !== undefined) url.searchParams.set(name, value);
  }
  return { state, authUrl: url.href };
}

/** Deletes the login with this state and returns its nonce, so that a launch cannot be replayed. */
export async function consumeLogin(db: Database, connection: Connection, state: string): Promise<string> {
  const where = { state: storableText(state), connectionId: connection.id, expiresAt: { gt: new Date() } };
  const login = await db.ltiLogin.findFirst({ where });
  if (!login || (await db.ltiLogin.deleteMany({ where })).count === 0) throw new LaunchRefusal('stale');
  return login.nonce;
}

/** A launch ends with a teacher choosing an activity to add, or with a person signed in at a page. */
type LaunchOutcome = { returnUrl: string; choices: Choice[] } | { personId: number; page: string };

interface LaunchRequest {
  idToken: string;
  nonce: string;
  /** Whether this browser is the one that began the login. */
  hasStateCookie: boolean;
  lang: Lang;
}

export async function completeLaunch(
  context: ConnectionContext,
  connection: Connection,
  { idToken, nonce, hasStateCookie, lang }: LaunchRequest,
): Promise<LaunchOutcome> {
  const { db } = context.store;
  const platform = platformOf(connection);
  const claims = await verifyLaunch(idToken, platform, context.keySets(platform.keysUrl), nonce);
  const returnUrl =
    claims.message_type === 'LtiDeepLinkingRequest' && claims.deep_linking_settings?.deep_link_return_url;
  if (!returnUrl && !hasStateCookie) throw new LaunchRefusal('no-cookie');
  await markHeardFrom(db, connection);

  const role = await admitContext(db, connection, claims);
  if (returnUrl) {
    if (role !== 'instructor') throw new LaunchRefusal('teachers-only');
    return { returnUrl, choices: await deepLinkChoices(context, connection, platform, claims, lang) };
  }
  const personId = await personOf(db, connection, claims, role);
  return { personId, page: await openActivity(context, connection, claims, role) };
}

export function requireOpenRegistration(context: ConnectionContext, connection: Connection, invitation: string): void {
  const isOpen = !settingsOf(connection).platform && isSecret(invitation, invitationOf(context, connection));
  if (!isOpen) throw new LaunchRefusal('invitation-used');
}

/** Runs LTI dynamic registration and stores the platform, unless another registration got there first. */
export async function registerPlatform(
  context: ConnectionContext,
  connection: Connection,
  configurationUrl: string,
  token: string | undefined,
): Promise<void> {
  const platform = await register(context.http, {
    baseUrl: connection.baseUrl,
    configurationUrl,
    token,
    tool: toolUrlsOf(context, connection),
    allowedHosts: context.config.lms.hosts,
  });
  const { count } = await context.store.db.connection.updateMany({
    where: { id: connection.id, settings: { equals: connection.settings ?? {} } },
    data: { settings: storable({ ...settingsOf(connection), platform }) },
  });
  if (count === 0) throw new LaunchRefusal('invitation-used');
}
