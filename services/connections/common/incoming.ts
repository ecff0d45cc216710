import type { IncomingHttpHeaders } from 'node:http';
import { z } from 'zod';
import { Refusal } from '../../http/errors.ts';
import { isSecret } from '../../http/is-secret.ts';

/** A webhook request, with its body as it arrived. */
export interface Incoming {
  headers: IncomingHttpHeaders;
  body: Buffer;
}

export function requireSecret(given: unknown, expected: string, where: string): void {
  if (typeof given === 'string' && isSecret(given, expected)) return;
  const fault = given === undefined ? 'is missing' : "does not match this connection's secret";
  throw new Refusal(401, 'bad-signature', `${where} ${fault}.`);
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new Refusal(400, 'invalid-request', 'The body is not valid JSON.');
  }
}

export function parseEvent<Shape>(schema: z.ZodType<Shape>, value: unknown): Shape {
  const parsed = schema.safeParse(value);
  if (!parsed.success) throw new Refusal(400, 'invalid-request', z.prettifyError(parsed.error));
  return parsed.data;
}
