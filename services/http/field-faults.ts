import type { FastifyError, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { fieldFaultsInSpanish } from '../../core/messages/service/validation.ts';

const { localeError } = z.locales.es();

/**
 * Words a validation error in Spanish. Fastify validates without knowing the language, so the input is parsed again.
 */
export function fieldFaultsEs({ validationContext: part }: FastifyError, request: FastifyRequest): string | undefined {
  const schema = part && request.routeOptions.schema?.[part];
  if (!part || !(schema instanceof z.ZodType)) return undefined;
  const { error } = schema.safeParse(request[part === 'querystring' ? 'query' : part], { error: localeError });
  return error?.issues
    .map(({ path, message }) => [path.join('.'), fieldFaultsInSpanish[message] ?? message].filter(Boolean).join(': '))
    .join('; ');
}
