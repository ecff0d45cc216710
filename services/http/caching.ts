import { createHash } from 'node:crypto';
import type { FastifyReply, FastifyRequest } from 'fastify';

/** Sets an ETag made from `state`. If the caller already has that version, sets the status to 304 and returns true. */
export function isUnchanged(request: FastifyRequest, reply: FastifyReply, state: string): boolean {
  const etag = `"${createHash('sha256').update(state).digest('base64url').slice(0, 27)}"`;
  reply.headers({ etag, 'cache-control': 'private, no-cache' });
  const isHeld = request.headers['if-none-match']?.includes(etag) ?? false;
  if (isHeld) reply.status(304);
  return isHeld;
}

/** Makes the answer a download. `name` goes into a header, so it must never be a file name that a student chose. */
export function asDownload(reply: FastifyReply, name: string): void {
  reply.headers({ 'content-disposition': `attachment; filename="${name}"`, 'content-security-policy': 'sandbox' });
}
