import { z } from 'zod';
import { route } from '../http/route.ts';
import { doneSchema, nameSchema, numeralSchema, personSchema, roleSchema } from '../http/schemas.ts';

export const shortestPassword = 10;
const passwordSchema = z.string().min(shortestPassword).max(200);

/**
 * An invitation link is the service's address, this path, `#` and the token. Browsers never send the fragment, so the
 * token stays out of logs.
 */
export const invitationPage = '/invitation';

const meSchema = personSchema.extend({
  admin: z.boolean(),
  hasPassword: z.boolean(),
  mayCreateCourses: z.boolean(),
  courses: z.array(z.object({ id: z.number(), name: z.string(), role: roleSchema })),
});
export type Me = z.infer<typeof meSchema>;

/** Sets the session cookie. */
export const signIn = route({
  method: 'POST',
  path: '/api/v1/session',
  access: 'public',
  allowance: 'per-class',
  mayBeBusy: true,
  summary: 'Sign in with a password',
  body: z.object({ login: nameSchema, password: z.string().max(200) }),
  response: meSchema,
});

export const signOut = route({
  method: 'DELETE',
  path: '/api/v1/session',
  access: 'account',
  summary: 'Sign out',
  response: doneSchema,
});

export const getMe = route({
  method: 'GET',
  path: '/api/v1/me',
  access: 'account',
  allowance: 'per-class',
  summary: 'Who is calling, and their courses',
  response: meSchema,
});

export const setPassword = route({
  method: 'PUT',
  path: '/api/v1/me/password',
  access: 'account',
  summary: 'Set or change your password',
  description:
    'Ends your API tokens and other sessions. `current` is needed if you have one, except with the admin token.',
  body: z.object({ current: z.string().max(200).optional(), password: passwordSchema }),
  response: doneSchema,
});

export const resetPassword = route({
  method: 'POST',
  path: '/api/v1/password-resets',
  access: 'account',
  summary: "Reset anyone's password, as the administrator",
  description: 'Their password, sessions and API tokens end at once. The link lets them choose a new password.',
  body: z.strictObject({ login: nameSchema }),
  response: z.object({ url: z.string(), expiresAt: z.iso.datetime() }),
});

const invitationToken = z.string().max(200);

/** Answers 404 `unknown-invitation` once the link is used or has expired. */
export const lookUpInvitation = route({
  method: 'POST',
  path: '/api/v1/invitations/look-up',
  access: 'public',
  allowance: 'per-class',
  summary: 'Whom an invitation is for, without using it up',
  body: z.object({ token: invitationToken }),
  response: personSchema.extend({
    needsPassword: z.boolean().describe('False only for the link that the service prints when it starts.'),
  }),
});

/** Sets the session cookie. */
export const redeemInvitation = route({
  method: 'POST',
  path: '/api/v1/invitations/redeem',
  access: 'public',
  allowance: 'per-class',
  summary: 'Use an invitation: choose a password and sign in',
  body: z.object({ token: invitationToken, password: passwordSchema.optional() }),
  response: meSchema,
});

const apiTokenSchema = z.object({ id: z.number(), label: z.string(), createdAt: z.iso.datetime() });
export type ApiTokenView = z.infer<typeof apiTokenSchema>;

export const listTokens = route({
  method: 'GET',
  path: '/api/v1/me/tokens',
  access: 'account',
  summary: 'Your API tokens',
  response: z.array(apiTokenSchema),
});

export const createToken = route({
  method: 'POST',
  path: '/api/v1/me/tokens',
  access: 'account',
  summary: 'Make an API token that can do what you can',
  body: z.object({ label: nameSchema }),
  status: 201,
  response: apiTokenSchema.extend({ token: z.string().describe('Shown only this once.') }),
});

/** `:token` is the token's id, not its secret. */
export const revokeToken = route({
  method: 'DELETE',
  path: '/api/v1/me/tokens/:token',
  access: 'account',
  summary: 'Revoke an API token',
  params: z.object({ token: numeralSchema }),
  response: doneSchema,
});
