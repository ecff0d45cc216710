import { errors, type JWTVerifyGetKey, jwtVerify } from 'jose';
import { z } from 'zod';
import type { LaunchRefusalCode } from '../../../../core/messages/service/lms.ts';
import type { Role } from '../../../http/schemas.ts';
import { type Platform, webUrlSchema } from '../../common/kinds.ts';
import { type Profile, remoteIdSchema } from '../../common/remote.ts';

/** Why a step of LTI in the browser cannot go on. */
export class LaunchRefusal extends Error {
  override readonly name = 'LaunchRefusal';
  readonly code: LaunchRefusalCode;

  constructor(code: LaunchRefusalCode, detail = '') {
    super(detail);
    this.code = code;
  }
}

export const ltiClaim = 'https://purl.imsglobal.org/spec/lti/claim/';
export const deepLinkClaim = 'https://purl.imsglobal.org/spec/lti-dl/claim/';

const text = z.string().nullish();
const claimsSchema = z
  .object({
    sub: remoteIdSchema,
    nonce: z.string(),
    aud: z.union([z.string(), z.array(z.string())]),
    azp: text,
    name: text,
    email: text,
    message_type: z.enum(['LtiResourceLinkRequest', 'LtiDeepLinkingRequest']),
    version: z.literal('1.3.0'),
    deployment_id: remoteIdSchema,
    target_link_uri: text,
    roles: z.array(z.string()),
    context: z.object({ id: remoteIdSchema, title: text }),
    resource_link: z.object({ id: remoteIdSchema, title: text }).nullish(),
    lis: z.object({ person_sourcedid: text }).nullish(),
    ext: z.object({ user_username: text }).nullish(),
    // Anything but an object is read as empty, because PHP writes an empty map as an empty list.
    custom: z.object({ assignment: text, column: text }).catch({}),
    endpoint: z.object({ lineitems: webUrlSchema.nullish(), lineitem: webUrlSchema.nullish() }).nullish(),
    namesroleservice: z.object({ context_memberships_url: webUrlSchema }).nullish(),
    deep_linking_settings: z.object({ deep_link_return_url: webUrlSchema, data: z.unknown().optional() }).nullish(),
  })
  .refine(
    (claims) =>
      claims.message_type === 'LtiDeepLinkingRequest'
        ? claims.deep_linking_settings
        : claims.resource_link && claims.target_link_uri,
    'a claim that this type of message requires is missing',
  );
export type Launch = z.infer<typeof claimsSchema>;

const shortName = (claim: string): string =>
  claim.replace(/^https:\/\/purl\.imsglobal\.org\/spec\/lti(-ags|-nrps|-dl)?\/claim\//, '');

/** Verifies a launch's ID token with the platform's registered keys and the nonce that was stored at login. */
export async function verifyLaunch(
  token: string,
  platform: Platform,
  keys: JWTVerifyGetKey,
  nonce: string,
): Promise<Launch> {
  const { payload } = await jwtVerify(token, keys, {
    algorithms: ['RS256'],
    issuer: platform.issuer,
    audience: platform.clientId,
    requiredClaims: ['exp'],
    maxTokenAge: '1h',
    clockTolerance: 60,
  }).catch((error: unknown) => {
    throw error instanceof errors.JOSEError ? new LaunchRefusal('bad-token', error.message) : error;
  });
  const parsed = claimsSchema.safeParse(
    Object.fromEntries(Object.entries(payload).map(([claim, value]) => [shortName(claim), value])),
  );
  if (!parsed.success) throw new LaunchRefusal('bad-token', z.prettifyError(parsed.error));
  const { aud, azp } = parsed.data;
  if (parsed.data.nonce !== nonce) throw new LaunchRefusal('bad-token', 'unexpected "nonce" claim value');
  if (azp ? azp !== platform.clientId : [aud].flat().length > 1) {
    throw new LaunchRefusal('bad-token', 'unexpected "azp" claim value');
  }
  return parsed.data;
}

const membership = 'http://purl.imsglobal.org/vocab/lis/v2/membership';

/** Maps LTI roles to ours. Only whole course roles count, since an institution's "Instructor" may be a student here. */
export function roleOf(roles: string[]): Role | null {
  const has = (name: string) => roles.includes(name) || roles.includes(`${membership}#${name}`);
  // This is checked first, because an assistant is sent with the plain Instructor role as well.
  if (roles.includes(`${membership}/Instructor#TeachingAssistant`)) return 'assistant';
  if (has('Instructor')) return 'instructor';
  return has('Learner') ? 'student' : null;
}

/** A claim's value, or null if it is empty. Canvas sends the name of a `$variable` that it could not fill. */
export const filled = (value: string | null | undefined): string | null =>
  value && !value.startsWith('$') ? value : null;

export const profileOf = ({ sub, name, email, ext, lis }: Launch): Profile => ({
  id: sub,
  name: filled(name),
  email: filled(email),
  username: filled(ext?.user_username),
  idNumber: filled(lis?.person_sourcedid),
});
