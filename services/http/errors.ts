import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import type { Lang, Localised } from '../../core/language.ts';
import { type DeclineCode, declineMessages } from '../../core/messages/service/service.ts';
import { type TryLaterCause, tryLaterMessages } from '../../core/messages/service/try-later.ts';
import { Declined } from '../storage/declined.ts';
import { VaultError } from '../storage/vault.ts';
import { fieldFaultsEs } from './field-faults.ts';
import { langQuerySchema } from './schemas.ts';

declare module 'fastify' {
  interface FastifyRequest {
    /** The course's, where the body and not the path names the course. */
    language: Lang | undefined;
  }
}

/** A request that we understood and decline. */
export class Refusal extends Error {
  override readonly name = 'Refusal';
  readonly statusCode: number;
  readonly errorCode: string;
  /** For a caller who has asked for Spanish. */
  readonly es: string | undefined;

  constructor(statusCode: number, errorCode: string, message: string | Localised) {
    super(typeof message === 'string' ? message : message.en);
    this.es = typeof message === 'string' ? undefined : message.es;
    this.statusCode = statusCode;
    this.errorCode = errorCode;
  }
}

const tryLaterAs: Record<TryLaterCause, [status: number, errorCode: string]> = {
  'rate-limited': [429, 'rate-limited'],
  'too-many-guesses': [429, 'rate-limited'],
  'too-many-waiting': [429, 'too-many-waiting'],
  'queue-full': [503, 'queue-full'],
  'sign-in-busy': [503, 'sign-in-busy'],
};

/** A request that is good, and has to be sent again. */
export class TryLater extends Error {
  override readonly name = 'TryLater';
  override readonly cause: TryLaterCause;
  readonly seconds: number;

  constructor(cause: TryLaterCause, seconds: number) {
    super(cause);
    this.cause = cause;
    this.seconds = Math.max(1, seconds);
  }
}

export const unknown = (thing: string): Refusal =>
  new Refusal(404, `unknown-${thing.replaceAll(' ', '-')}`, `There is no such ${thing}.`);
export const unknownAssignment = (slug: string): Refusal =>
  new Refusal(404, 'unknown-assignment', `There is no assignment "${slug}".`);
export const invalidField = (field: string, { es, en }: Localised): Refusal =>
  new Refusal(400, 'invalid-request', { es: `${field}: ${es}`, en: `${field}: ${en}` });
export const forbidden = (message: string): Refusal => new Refusal(403, 'forbidden', message);

/** The language asked for, or else the course's. */
export const langOf = (request: FastifyRequest): Lang =>
  langQuerySchema.safeParse(request.query).data?.lang ?? request.language ?? request.scope?.course.language ?? 'en';

const notAllowed: DeclineCode[] = ['not-enrolled', 'not-your-repository', 'choice-not-allowed'];

export function answerError(
  error: FastifyError | Refusal | TryLater | Declined | VaultError,
  request: FastifyRequest,
  reply: FastifyReply,
): void {
  const send = (status: number, errorCode: string, message: string) =>
    void reply.status(status).type('application/json').send({ errorCode, error: message });

  const asksSpanish = langQuerySchema.safeParse(request.query).data?.lang === 'es';
  if (error instanceof Refusal && error.errorCode === 'unauthorised') reply.header('www-authenticate', 'Bearer');
  if (error instanceof Refusal) send(error.statusCode, error.errorCode, (asksSpanish && error.es) || error.message);
  else if (error instanceof TryLater) {
    reply.header('retry-after', error.seconds);
    const message = tryLaterMessages[error.cause][langOf(request)].replace('{seconds}', String(error.seconds));
    send(...tryLaterAs[error.cause], message);
  } else if (error instanceof VaultError) send(503, 'secret-key', error.message);
  else if (error instanceof Declined) {
    send(notAllowed.includes(error.code) ? 403 : 409, error.code, declineMessages[error.code][langOf(request)]);
  } else if (error.statusCode && error.statusCode < 500) {
    send(error.statusCode, 'invalid-request', (asksSpanish && fieldFaultsEs(error, request)) || error.message);
  } else {
    request.log.error({ err: error }, 'request failed');
    send(500, 'internal-error', `The service failed. Its log has the cause, under request ${request.id}.`);
  }
}
