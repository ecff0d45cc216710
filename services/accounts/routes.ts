import type { FastifyReply, FastifyRequest } from 'fastify';
import { requirePerson } from '../http/caller.ts';
import type { ApiContext } from '../http/context.ts';
import { baseUrl } from '../http/context.ts';
import type { Serve } from '../http/router.ts';
import { createApiToken, listApiTokens, revokeApiToken } from './api-tokens.ts';
import * as api from './contract.ts';
import { limitGuesses } from './guess-limit.ts';
import { resetPassword } from './invitations.ts';
import { readAccount } from './people.ts';
import { endSession, startSession } from './sessions.ts';
import { changePassword, checkCredentials, lookUpInvitation, redeemInvitation } from './sign-in.ts';

const sessionLifeSeconds = 14 * 24 * 60 * 60;

export function accountRoutes(serve: Serve, context: ApiContext): void {
  const { db } = context.store;
  const guessCounterFor = limitGuesses(serve.app);

  async function signIn(request: FastifyRequest, reply: FastifyReply, personId: number): Promise<api.Me> {
    await startSession(db, reply, { personId, lifeSeconds: sessionLifeSeconds, serviceUrl: baseUrl(context, request) });
    return readAccount(db, personId);
  }

  serve(api.signIn, async ({ body, request, reply }) => {
    const personId = await checkCredentials(db, body, guessCounterFor(request));
    return signIn(request, reply, personId);
  });

  serve(api.signOut, async ({ request, reply }) => {
    await endSession(db, reply, requirePerson(request).tokenId);
    return {};
  });

  serve(api.getMe, ({ request }) => readAccount(db, requirePerson(request).personId));

  serve(api.setPassword, async ({ body, request }) => {
    await changePassword(db, requirePerson(request), body, guessCounterFor(request));
    return {};
  });

  serve(api.resetPassword, async ({ body, request }) => {
    const { secret, expiresAt } = await resetPassword(db, requirePerson(request), body.login);
    return { url: `${baseUrl(context, request)}${api.invitationPage}#${secret}`, expiresAt: expiresAt.toISOString() };
  });

  serve(api.lookUpInvitation, ({ body }) => lookUpInvitation(db, body.token));

  serve(api.redeemInvitation, async ({ body, request, reply }) => {
    const personId = await redeemInvitation(db, body.token, body.password);
    return signIn(request, reply, personId);
  });

  serve(api.listTokens, ({ request }) => listApiTokens(db, requirePerson(request).personId));

  serve(api.createToken, ({ body, request }) => createApiToken(db, requirePerson(request).personId, body.label));

  serve(api.revokeToken, async ({ params, request }) => {
    await revokeApiToken(db, requirePerson(request).personId, params.token);
    return {};
  });
}
