import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import type { LaunchRefusalCode } from '../../../core/messages/service/lms.ts';
import { faultWords, launchRefusals, launchWords } from '../../../core/messages/service/lms.ts';
import { startSession } from '../../accounts/sessions.ts';
import { langOf } from '../../http/errors.ts';
import { setAllowance } from '../../http/rate-limits.ts';
import type { Connection } from '../../storage/generated/client.ts';
import { serviceUrlOf, toolKeyOf } from '../clients.ts';
import { webUrlSchema } from '../common/kinds.ts';
import { SyncError } from '../common/sync-error.ts';
import type { ConnectionContext } from '../context.ts';
import { LaunchRefusal } from '../systems/lti/launch-token.ts';
import { publicJwk } from '../systems/lti/tool-key.ts';
import {
  beginLogin,
  completeLaunch,
  consumeLogin,
  findLtiConnection,
  loginLifeSeconds,
  loginSchema,
  platformOf,
  registerPlatform,
  requireOpenRegistration,
  requireSamePlatform,
  toolUrlsOf,
} from './handshake.ts';
import { sendPage } from './pages.ts';

const sessionLifeSeconds = 8 * 3600;

const refusalStatuses: Partial<Record<LaunchRefusalCode, number>> = { 'unknown-connection': 404, 'bad-request': 400 };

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

/**
 * The cookie is named after its state so that two tabs do not collide. It is `SameSite=None` because the launch is a
 * POST from another site.
 */
const stateCookie = (state: string): string => `__Host-lti-${state}`;
const stateCookieOptions = { path: '/', httpOnly: true, secure: true, sameSite: 'none' } as const;

/** The routes of LTI 1.3 that a browser or a platform calls. They serve pages, and are not part of the JSON API. */
export async function ltiRoutes(app: FastifyInstance, { context }: { context: ConnectionContext }): Promise<void> {
  const { db } = context.store;
  setAllowance(app, 'per-class');
  app.addContentTypeParser('application/x-www-form-urlencoded', { parseAs: 'string' }, (_, body, done) =>
    done(null, Object.fromEntries(new URLSearchParams(String(body)))),
  );
  app.setErrorHandler((error, request, reply) => {
    const lang = langOf(request);
    const refuse = (status: number, ...paragraphs: string[]) =>
      sendPage(reply.status(status), lang, { title: launchWords.refused[lang], paragraphs });
    if (error instanceof SyncError) return refuse(502, faultWords[error.fault.code][lang], error.fault.detail);
    if (!(error instanceof LaunchRefusal)) throw error;
    return refuse(refusalStatuses[error.code] ?? 403, launchRefusals[error.code][lang], error.message);
  });

  async function connectionOf(request: FastifyRequest): Promise<Connection> {
    const { hook } = z.object({ hook: z.string() }).parse(request.params);
    const connection = await findLtiConnection(db, hook);
    request.language = connection.course.language;
    return connection;
  }
  async function login(request: FastifyRequest, reply: FastifyReply): Promise<FastifyReply> {
    const connection = await connectionOf(request);
    const platform = platformOf(connection);
    const fields = fieldsOf(loginSchema, request);
    requireSamePlatform(platform, fields);

    // Inside a frame the browser may withhold cookies, and the dashboard refuses to be framed, so the user is offered
    // a new window. Deep linking needs neither cookies nor the dashboard, and stays in its frame.
    const tool = toolUrlsOf(context, connection);
    if (request.headers['sec-fetch-dest'] === 'iframe' && !fields.target_link_uri.startsWith(tool.deepLink)) {
      const lang = langOf(request);
      const button = { label: launchWords.open[lang], action: tool.login, fields, newWindow: true };
      return sendPage(reply, lang, { title: launchWords.framed[lang], buttons: [button] });
    }

    const { state, authUrl } = await beginLogin(context, connection, fields);
    reply.setCookie(stateCookie(state), '1', { ...stateCookieOptions, maxAge: loginLifeSeconds });
    return reply.redirect(authUrl, 303);
  }

  async function launch(request: FastifyRequest, reply: FastifyReply): Promise<FastifyReply> {
    const connection = await connectionOf(request);
    // A connection with no platform is refused before the form is looked at.
    platformOf(connection);
    const lang = langOf(request);
    const { state = '', id_token: idToken = '', error, error_description } = fieldsOf(answerSchema, request);
    if (error) throw new LaunchRefusal('platform-error', `${error} ${error_description ?? ''}`);

    const nonce = await consumeLogin(db, connection, state);
    reply.clearCookie(stateCookie(state), stateCookieOptions);
    const hasStateCookie = Boolean(request.cookies[stateCookie(state)]);
    const outcome = await completeLaunch(context, connection, { idToken, nonce, hasStateCookie, lang });
    if ('choices' in outcome) {
      const buttons = outcome.choices.map(({ label, jwt }) => ({
        label,
        action: outcome.returnUrl,
        fields: { JWT: jwt },
      }));
      return sendPage(reply, lang, { title: launchWords.choose[lang], buttons });
    }

    const serviceUrl = serviceUrlOf(context, connection);
    await startSession(db, reply, { personId: outcome.personId, lifeSeconds: sessionLifeSeconds, serviceUrl });
    return reply.redirect(outcome.page, 303);
  }

  async function registration(request: FastifyRequest, reply: FastifyReply): Promise<FastifyReply> {
    const connection = await connectionOf(request);
    const { invitation } = z.object({ invitation: z.string() }).parse(request.params);
    requireOpenRegistration(context, connection, invitation);
    const fields = fieldsOf(registrationSchema, request);
    await registerPlatform(context, connection, fields.openid_configuration, fields.registration_token);
    const lang = langOf(request);
    return sendPage(reply, lang, { title: launchWords.registered[lang], closes: true });
  }

  const hidden = { schema: { hide: true }, exposeHeadRoute: false };
  app.route({ ...hidden, method: ['GET', 'POST'], url: '/lti/:hook/login', handler: login });
  app.post('/lti/:hook/launch', hidden, launch);
  app.post('/lti/:hook/choose', hidden, launch);
  app.get('/lti/:hook/register/:invitation', hidden, registration);
  app.get('/lti/:hook/jwks', hidden, async (request) => ({
    keys: [publicJwk(toolKeyOf(context, await connectionOf(request)))],
  }));
}
