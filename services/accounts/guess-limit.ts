import type { FastifyInstance, FastifyRequest } from 'fastify';
import { TryLater } from '../http/errors.ts';
import type { CountGuess } from './sign-in.ts';

/** Limits tries at a password by login and address together, because a whole class can share one address. */
export function limitGuesses(app: FastifyInstance): (request: FastifyRequest) => CountGuess {
  const guessedLogins = new WeakMap<FastifyRequest, string>();
  const count = app.createRateLimit({
    max: 10,
    timeWindow: 5 * 60 * 1000,
    keyGenerator: (request) => `${request.ip} ${guessedLogins.get(request)}`,
  });
  return (request) => async (login) => {
    guessedLogins.set(request, login);
    const limit = await count(request);
    if (!limit.isAllowed && limit.isExceeded) throw new TryLater('too-many-guesses', limit.ttlInSeconds);
  };
}
