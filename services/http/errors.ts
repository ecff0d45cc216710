import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import type { Lang, Localised } from '../../core/language.ts';
import type { DeclineCode } from '../../core/messages/service/service.ts';
import { type TryLaterCause, tryLaterMessages } from '../../core/messages/service/try-later.ts';
import { Declined } from '../storage/declined.ts';
import { VaultError } from '../storage/vault.ts';
import { fieldFaultsEs } from './field-faults.ts';
import { langQuerySchema } from './schemas.ts';

declare module 'fastify' {
  interface FastifyRequest {
    /** The course's language, for a route whose body names the course. Other routes get it from `scope`. */
    language: Lang | undefined;
  }
}

/** A request that the service understood and refuses. The error handler turns it into the HTTP answer. */
export class Refusal extends Error {
  override readonly name = 'Refusal';
  readonly statusCode: number;
  readonly errorCode: string;
  /** The Spanish message, for a caller who has asked for that language. */
  readonly es: string | undefined;

  constructor(statusCode: number, errorCode: string, message: string | Localised) {
    super(typeof message === 'string' ? message : message.en);
    this.es = typeof message === 'string' ? undefined : message.es;
    this.statusCode = statusCode;
    this.errorCode = errorCode;
  }
}

const tryLaterAs: Record<TryLaterCause, { status: number; errorCode: string }> = {
  'rate-limited': { status: 429, errorCode: 'rate-limited' },
  'too-many-guesses': { status: 429, errorCode: 'rate-limited' },
  'too-many-waiting': { status: 429, errorCode: 'too-many-waiting' },
  'queue-full': { status: 503, errorCode: 'queue-full' },
  'sign-in-busy': { status: 503, errorCode: 'sign-in-busy' },
};

/** A valid request that has to be sent again later. The answer carries Retry-After. */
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

/** The language asked for, or else English. */
export const askedLang = (request: FastifyRequest): Lang => langQuerySchema.safeParse(request.query).data?.lang ?? 'en';

/** The language asked for, or else the course's. */
export const langOf = (request: FastifyRequest): Lang =>
  langQuerySchema.safeParse(request.query).data?.lang ?? request.language ?? request.scope?.course.language ?? 'en';

const unreadableRequestEs = 'la petición es demasiado grande o no tiene el formato esperado.';

const notAllowed: DeclineCode[] = ['not-enrolled', 'not-your-repository', 'choice-not-allowed'];

type HandledError = FastifyError | Refusal | TryLater | Declined | VaultError;

function describeError(
  error: HandledError,
  request: FastifyRequest,
): { status: number; errorCode: string; message: string } {
  const asksSpanish = askedLang(request) === 'es';
  if (error instanceof Refusal) {
    return {
      status: error.statusCode,
      errorCode: error.errorCode,
      message: (asksSpanish && error.es) || error.message,
    };
  }
  if (error instanceof TryLater) {
    const message = tryLaterMessages[error.cause][langOf(request)].replace('{seconds}', String(error.seconds));
    return { ...tryLaterAs[error.cause], message };
  }
  if (error instanceof VaultError) return { status: 503, errorCode: 'secret-key', message: error.message };
  if (error instanceof Declined) {
    const status = notAllowed.includes(error.code) ? 403 : 409;
    return { status, errorCode: error.code, message: error.words[langOf(request)] };
  }
  if (error.statusCode && error.statusCode < 500) {
    const message = asksSpanish ? (fieldFaultsEs(error, request) ?? unreadableRequestEs) : error.message;
    return { status: error.statusCode, errorCode: 'invalid-request', message };
  }
  request.log.error({ err: error }, 'request failed');
  const message = asksSpanish
    ? `La causa está en el registro del servicio, en la petición ${request.id}.`
    : `The service failed. Its log has the cause, under request ${request.id}.`;
  return { status: 500, errorCode: 'internal-error', message };
}

/** The one error handler: whatever a route throws becomes `{ errorCode, error }` here. */
export function answerError(error: HandledError, request: FastifyRequest, reply: FastifyReply): void {
  const { status, errorCode, message } = describeError(error, request);
  if (errorCode === 'unauthorised') reply.header('www-authenticate', 'Bearer');
  if (error instanceof TryLater) reply.header('retry-after', error.seconds);
  reply.status(status).type('application/json').send({ errorCode, error: message });
}
