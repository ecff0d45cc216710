import { createHash } from 'node:crypto';
import type { FastifyRequest } from 'fastify';
import { invalidField } from './errors.ts';

const longestKey = 255;

/** A hash of the request's Idempotency-Key, or null without one. `owner` keeps two callers' keys from colliding. */
export function requestKeyOf({ headers }: FastifyRequest, owner: (string | number)[]): string | null {
  const key = headers['idempotency-key'];
  if (key === undefined) return null;
  if (key.length === 0 || key.length > longestKey) {
    throw invalidField('Idempotency-Key', {
      es: `debe tener de 1 a ${longestKey} caracteres.`,
      en: `must have 1 to ${longestKey} characters.`,
    });
  }
  return `request:${createHash('sha256')
    .update(JSON.stringify([...owner, key]))
    .digest('hex')}`;
}
