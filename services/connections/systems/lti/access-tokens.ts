import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import type { Platform } from '../../common/kinds.ts';
import { SyncError } from '../../common/sync-error.ts';
import { type Http, jsonIn, parseAnswer } from '../../outbound/http.ts';
import { signAsTool } from './tool-key.ts';

export const scopes = {
  columns: 'https://purl.imsglobal.org/spec/lti-ags/scope/lineitem',
  readColumns: 'https://purl.imsglobal.org/spec/lti-ags/scope/lineitem.readonly',
  results: 'https://purl.imsglobal.org/spec/lti-ags/scope/result.readonly',
  score: 'https://purl.imsglobal.org/spec/lti-ags/scope/score',
  members: 'https://purl.imsglobal.org/spec/lti-nrps/scope/contextmembership.readonly',
};

const grantSchema = z.object({
  access_token: z.string(),
  expires_in: z.coerce.number().default(3600),
  scope: z.string().optional(),
});

/** Runs `use` with an access token for these scopes. If the platform answers 401, it does so again with a new one. */
export type WithToken = <Result>(wanted: string[], use: (token: string) => Promise<Result>) => Promise<Result>;

export type TokenCache = Map<string, { token: string; until: number }>;

export function accessTokens(http: Http, cache: TokenCache, platform: Platform, privateKey: string): WithToken {
  const { clientId, tokenUrl, audience } = platform;

  async function request(wanted: string[]) {
    const assertion = await signAsTool(
      privateKey,
      { iss: clientId, sub: clientId, aud: audience ?? tokenUrl, jti: randomUUID() },
      60,
    );
    const form = new URLSearchParams({
      grant_type: 'client_credentials',
      client_assertion_type: 'urn:ietf:params:oauth:client-assertion-type:jwt-bearer',
      client_assertion: assertion,
      scope: wanted.join(' '),
    });
    const headers = { 'content-type': 'application/x-www-form-urlencoded' };
    const answer = await http({ method: 'POST', url: tokenUrl, headers, body: String(form) }).catch(
      (error: unknown) => {
        if (!(error instanceof SyncError)) throw error;
        const { detail } = error.fault;
        // Moodle crashes with a 404 page when it cannot fetch our keys, which it refuses to do from a private address.
        if (error.status === 404) throw new SyncError('no-access-token', `${detail} ${tokenUrl}`);
        if (error.status !== 400) throw error;
        throw detail.includes('invalid_scope')
          ? new SyncError('missing-permission', wanted.join(' '))
          : new SyncError('unauthorised', detail);
      },
    );
    const grant = parseAnswer(grantSchema, jsonIn(answer));
    // Moodle silently grants only the scopes that it allows, so the grant has to be checked.
    const missing = wanted.filter((scope) => grant.scope !== undefined && !grant.scope.split(' ').includes(scope));
    if (missing.length > 0) throw new SyncError('missing-permission', missing.join(' '));
    return { token: grant.access_token, until: Date.now() + (grant.expires_in - 60) * 1000 };
  }

  return async (wanted, use) => {
    const key = JSON.stringify([privateKey, platform, wanted]);
    const cached = cache.get(key);
    if (cached && cached.until > Date.now()) {
      try {
        return await use(cached.token);
      } catch (error) {
        if (!(error instanceof SyncError) || error.status !== 401) throw error;
      }
    }
    const grant = await request(wanted);
    cache.set(key, grant);
    return use(grant.token);
  };
}
