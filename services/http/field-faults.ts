import type { FastifyError, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { fieldFaultsInSpanish } from '../../core/messages/service/validation.ts';

const { localeError } = z.locales.es();

/** Validation knows nothing of the request's language, so what failed it is judged once more, in Spanish. */
export function fieldFaultsEs({ validationContext: part }: FastifyError, request: FastifyRequest): string | undefined {
  const schema = part && request.routeOptions.schema?.[part];
  if (!part || !(schema instanceof z.ZodType)) return undefined;
  const { error } = schema.safeParse(request[part === 'querystring' ? 'query' : part], { error: localeError });
  return error?.issues
    .map(({ path, message }) => [path.join('.'), fieldFaultsInSpanish[message] ?? message].filter(Boolean).join(': '))
    .join('; ');
}
