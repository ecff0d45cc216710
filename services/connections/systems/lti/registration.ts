import { z } from 'zod';
import { type Platform, webUrlSchema } from '../../common/kinds.ts';
import { remoteIdSchema } from '../../common/remote.ts';
import { SyncError } from '../../common/sync-error.ts';
import { checkAddress, sameOrigin } from '../../outbound/address-rule.ts';
import { bearer, type Http, jsonIn, parseAnswer } from '../../outbound/http.ts';
import { scopes } from './access-tokens.ts';

export interface ToolUrls {
  login: string;
  launch: string;
  /** An alias of the launch URL for deep linking, which tells the login that it may stay in a frame. */
  deepLink: string;
  keys: string;
}

export function toolUrls(serviceUrl: string, hook: string): ToolUrls {
  const root = `${serviceUrl}/lti/${hook}`;
  return { login: `${root}/login`, launch: `${root}/launch`, deepLink: `${root}/choose`, keys: `${root}/jwks` };
}

const configurationSchema = z.object({
  issuer: webUrlSchema,
  authorization_endpoint: webUrlSchema,
  token_endpoint: webUrlSchema,
  jwks_uri: webUrlSchema,
  registration_endpoint: webUrlSchema,
  authorization_server: z.string().nullish(),
});

const isCanvasIssuer = (issuer: string): boolean => /^https:\/\/canvas(\.beta|\.test)?\.instructure\.com$/.test(issuer);

/**
 * Whether a configuration URL may claim this issuer. It must lie under the issuer, except that every Canvas claims the
 * same issuer whatever its own address.
 */
export const speaksFor = (configurationUrl: string, issuer: string): boolean =>
  isCanvasIssuer(issuer) || configurationUrl.startsWith(`${issuer.replace(/\/$/, '')}/`);

/** Whether a URL belongs to the LMS that the instructor named, or to the hosts that hosted Canvas shares. */
export const isExpected = (url: string, baseUrl: string): boolean =>
  sameOrigin(url, baseUrl) ||
  /^https:\/\/(canvas(\.beta|\.test)?\.instructure|sso(\.beta|\.test)?\.canvaslms)\.com\//.test(url);

export interface Invitation {
  baseUrl: string;
  configurationUrl: string;
  token: string | undefined;
  tool: ToolUrls;
  allowedHosts: readonly string[];
}

/** Registers this service with a platform, and returns the settings that would otherwise be typed in by hand. */
export async function register(
  http: Http,
  { baseUrl, configurationUrl, token, tool, allowedHosts }: Invitation,
): Promise<Platform> {
  function to(url: string) {
    if (!isExpected(url, baseUrl)) throw new SyncError('foreign-origin', new URL(url).origin);
    return { url, credential: token ? bearer(url, token) : undefined };
  }
  const platform = parseAnswer(configurationSchema, jsonIn(await http(to(configurationUrl))));
  if (!speaksFor(configurationUrl, platform.issuer)) throw new SyncError('foreign-origin', platform.issuer);
  for (const url of [platform.token_endpoint, platform.jwks_uri]) checkAddress(url, allowedHosts);
  const isCanvas = isCanvasIssuer(platform.issuer);
  const body = {
    application_type: 'web',
    response_types: ['id_token'],
    grant_types: ['implicit', 'client_credentials'],
    token_endpoint_auth_method: 'private_key_jwt',
    client_name: 'Warpgrade',
    scope: Object.values(scopes).join(' '),
    initiate_login_uri: tool.login,
    redirect_uris: [tool.launch, tool.deepLink],
    jwks_uri: tool.keys,
    'https://purl.imsglobal.org/spec/lti-tool-configuration': {
      domain: new URL(tool.launch).host,
      target_link_uri: tool.launch,
      claims: ['iss', 'sub', 'name', 'given_name', 'family_name', 'email'],
      messages: [
        {
          type: 'LtiDeepLinkingRequest',
          target_link_uri: tool.deepLink,
          ...(isCanvas && { placements: ['assignment_selection'] }),
        },
      ],
      ...(isCanvas && { 'https://canvas.instructure.com/lti/privacy_level': 'public' }),
    },
  };
  const answer = await http({
    ...to(platform.registration_endpoint),
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  });
  return {
    issuer: platform.issuer,
    clientId: parseAnswer(z.object({ client_id: remoteIdSchema }), jsonIn(answer)).client_id,
    authUrl: platform.authorization_endpoint,
    tokenUrl: platform.token_endpoint,
    keysUrl: platform.jwks_uri,
    audience: platform.authorization_server || null,
  };
}
