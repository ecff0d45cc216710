import { randomBytes } from 'node:crypto';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { faultWords, launchRefusals, launchWords } from '../../../core/messages/service/lms.ts';
import { serviceUrlOf, settingsOf, toolKeyOf } from '../../lms/connections.ts';
import type { Hub } from '../../lms/hub.ts';
import { isSecret } from '../../lms/incoming.ts';
import { type Platform, webUrlSchema } from '../../lms/kinds.ts';
import { deepLinkChoices, openActivity } from '../../lms/lti/activities.ts';
import { LaunchRefusal, verifyLaunch } from '../../lms/lti/launch-token.ts';
import { sendPage } from '../../lms/lti/pages.ts';
import { register, toolUrls } from '../../lms/lti/registration.ts';
import { admitContext, personOf } from '../../lms/lti/sign-in.ts';
import { publicJwk } from '../../lms/lti/tool-key.ts';
import { invitationOf } from '../../lms/set-up.ts';
import { SyncError } from '../../lms/sync-error.ts';
import type { Connection } from '../../store/generated/client.ts';
import { storable, storableText } from '../../store/storable.ts';
import { issueToken } from '../../store/tokens.ts';
import { sessionCookie } from '../caller.ts';
import { langOf } from '../errors.ts';
import { countRoutes } from '../rate-limits.ts';

const [loginLifeSeconds, sessionLifeSeconds] = [600, 8 * 3600];

const loginSchema = z.object({
  iss: z.string(),
  login_hint: z.string(),
  target_link_uri: z.string(),
  lti_message_hint: z.string().exactOptional(),
  client_id: z.string().exactOptional(),
});
const answerSchema = z
  .object({ state: z.string(), id_token: z.string(), error: z.string(), error_description: z.string() })
  .partial();
const registrationSchema = z.object({
  openid_configuration: webUrlSchema,
  registration_token: z
    .string()
    .regex(/^[!-~]*$/)
    .optional(),
});

function fieldsOf<Shape>(schema: z.ZodType<Shape>, { method, query, body }: FastifyRequest): Shape {
  const parsed = schema.safeParse(method === 'POST' ? body : query);
  if (!parsed.success) throw new LaunchRefusal('bad-request', z.prettifyError(parsed.error));
  return parsed.data;
}

/** Named after its state, so that two tabs do not collide. The launch is a POST from another site. */
const stateCookie = (state: string): string => `__Host-lti-${state}`;
const stateCookieOptions = { path: '/', httpOnly: true, secure: true, sameSite: 'none' } as const;

/** The steps of LTI 1.3 that a browser or a platform takes. They are pages, and no part of the JSON API. */
export async function ltiRoutes(app: FastifyInstance, { hub }: { hub: Hub }): Promise<void> {
  const { db } = hub.store;
  countRoutes(app, 'as-class');
  app.addContentTypeParser('application/x-www-form-urlencoded', { parseAs: 'string' }, (_, body, done) =>
    done(null, Object.fromEntries(new URLSearchParams(String(body)))),
  );
  app.setErrorHandler((error, request, reply) => {
    const lang = langOf(request);
    const refuse = (status: number, ...paragraphs: string[]) =>
      sendPage(reply.status(status), lang, { title: launchWords.refused[lang], paragraphs });
    if (error instanceof SyncError) return refuse(502, faultWords[error.fault.code][lang], error.fault.detail);
    if (!(error instanceof LaunchRefusal)) throw error;
    return refuse(
      { 'unknown-connection': 404, 'bad-request': 400 }[String(error.code)] ?? 403,
      launchRefusals[error.code][lang],
      error.message,
    );
  });

  async function connectionOf(request: FastifyRequest): Promise<Connection> {
    const hook = storableText(z.object({ hook: z.string() }).parse(request.params).hook);
    const connection = await db.connection.findFirst({ where: { kind: 'lti', hook }, include: { course: true } });
    if (!connection) throw new LaunchRefusal('unknown-connection');
    request.language = connection.course.language;
    return connection;
  }
  function platformOf(connection: Connection): Platform {
    const { platform } = settingsOf(connection);
    if (!platform) throw new LaunchRefusal('unknown-connection');
    return platform;
  }
  const urlsOf = (connection: Connection) => toolUrls(serviceUrlOf(hub, connection), connection.hook);

  async function login(request: FastifyRequest, reply: FastifyReply): Promise<FastifyReply> {
    const connection = await connectionOf(request);
    const [platform, fields, tool, lang] = [
      platformOf(connection),
      fieldsOf(loginSchema, request),
      urlsOf(connection),
      langOf(request),
    ];
    if (fields.iss !== platform.issuer || (fields.client_id ?? platform.clientId) !== platform.clientId) {
      throw new LaunchRefusal('bad-request', `iss=${fields.iss} client_id=${fields.client_id ?? ''}`);
    }
    // In a frame the browser may withhold cookies, and the dashboard refuses to be in one. Deep linking needs neither.
    if (request.headers['sec-fetch-dest'] === 'iframe' && !fields.target_link_uri.startsWith(tool.deepLink)) {
      const button = { label: launchWords.open[lang], action: tool.login, fields, newWindow: true };
      return sendPage(reply, lang, { title: launchWords.framed[lang], buttons: [button] });
    }
    const [state, nonce] = [randomBytes(16).toString('hex'), randomBytes(16).toString('hex')];
    await db.ltiLogin.deleteMany({ where: { expiresAt: { lt: new Date() } } });
    await db.ltiLogin.create({
      data: { state, nonce, connectionId: connection.id, expiresAt: new Date(Date.now() + loginLifeSeconds * 1000) },
    });
    const url = new URL(platform.authUrl);
    const query = {
      scope: 'openid',
      response_type: 'id_token',
      response_mode: 'form_post',
      prompt: 'none',
      client_id: platform.clientId,
      redirect_uri: tool.launch,
      login_hint: fields.login_hint,
      lti_message_hint: fields.lti_message_hint,
      state,
      nonce,
    };
    for (const [name, value] of Object.entries(query)) if (value !== undefined) url.searchParams.set(name, value);
    return reply
      .setCookie(stateCookie(state), '1', { ...stateCookieOptions, maxAge: loginLifeSeconds })
      .redirect(url.href, 303);
  }

  async function launch(request: FastifyRequest, reply: FastifyReply): Promise<FastifyReply> {
    const connection = await connectionOf(request);
    const [platform, lang] = [platformOf(connection), langOf(request)];
    const { state = '', id_token: token = '', error, error_description } = fieldsOf(answerSchema, request);
    if (error) throw new LaunchRefusal('platform-error', `${error} ${error_description ?? ''}`);
    const where = { state: storableText(state), connectionId: connection.id, expiresAt: { gt: new Date() } };
    const begun = await db.ltiLogin.findFirst({ where });
    if (!begun || (await db.ltiLogin.deleteMany({ where })).count === 0) throw new LaunchRefusal('stale');
    reply.clearCookie(stateCookie(state), stateCookieOptions);

    const claims = await verifyLaunch(token, platform, hub.keySets(platform.keysUrl), begun.nonce);
    const returnUrl =
      claims.message_type === 'LtiDeepLinkingRequest' && claims.deep_linking_settings?.deep_link_return_url;
    if (!returnUrl && !request.cookies[stateCookie(state)]) throw new LaunchRefusal('no-cookie');
    await db.connection.updateMany({ where: { id: connection.id }, data: { heardAt: new Date() } });
    const role = await admitContext(db, connection, claims);
    if (returnUrl) {
      if (role !== 'instructor') throw new LaunchRefusal('teachers-only');
      const choices = await deepLinkChoices(hub, connection, platform, claims, lang);
      const buttons = choices.map(({ label, jwt }) => ({ label, action: returnUrl, fields: { JWT: jwt } }));
      return sendPage(reply, lang, { title: launchWords.choose[lang], buttons });
    }

    const personId = await personOf(db, connection, claims, role);
    const page = await openActivity(hub, connection, claims);
    const { secret } = await issueToken(db, { personId, kind: 'session', lifeMs: sessionLifeSeconds * 1000 });
    const secure = serviceUrlOf(hub, connection).startsWith('https:');
    return reply
      .setCookie(sessionCookie, secret, {
        path: '/',
        httpOnly: true,
        sameSite: 'lax',
        secure,
        maxAge: sessionLifeSeconds,
      })
      .redirect(page, 303);
  }

  async function registration(request: FastifyRequest, reply: FastifyReply): Promise<FastifyReply> {
    const connection = await connectionOf(request);
    const { id, baseUrl } = connection;
    const { invitation } = z.object({ invitation: z.string() }).parse(request.params);
    const settings = settingsOf(connection);
    if (settings.platform || !isSecret(invitation, invitationOf(hub, connection)))
      throw new LaunchRefusal('invitation-used');
    const { openid_configuration: configurationUrl, registration_token: token } = fieldsOf(registrationSchema, request);
    const platform = await register(hub.http, {
      baseUrl,
      configurationUrl,
      token,
      tool: urlsOf(connection),
      allowedHosts: hub.config.lms.hosts,
    });
    const { count } = await db.connection.updateMany({
      where: { id, settings: { equals: connection.settings ?? {} } },
      data: { settings: storable({ ...settings, platform }) },
    });
    if (count === 0) throw new LaunchRefusal('invitation-used');
    return sendPage(reply, langOf(request), { title: launchWords.registered[langOf(request)], closes: true });
  }

  const hidden = { schema: { hide: true }, exposeHeadRoute: false };
  app.route({ ...hidden, method: ['GET', 'POST'], url: '/lti/:hook/login', handler: login });
  app.post('/lti/:hook/launch', hidden, launch);
  app.post('/lti/:hook/choose', hidden, launch);
  app.get('/lti/:hook/register/:invitation', hidden, registration);
  app.get('/lti/:hook/jwks', hidden, async (request) => ({
    keys: [publicJwk(toolKeyOf(hub, await connectionOf(request)))],
  }));
}
