import { createHmac } from 'node:crypto';
import type { FastifyRequest } from 'fastify';
import { audit } from '../courses/audit.ts';
import type { ApiContext } from '../http/context.ts';
import { baseUrl } from '../http/context.ts';
import { isSecret } from '../http/is-secret.ts';
import type { SubmissionScope } from '../http/scope.ts';
import { type Database, lockSubmission, type Transaction } from '../storage/database.ts';
import { statusPath } from './contract.ts';
import type { SubmissionState } from './submission-state.ts';

/**
 * The key in a status URL: the submission's id, its epoch once it has been revoked, and an HMAC of both. A repeated
 * webhook therefore gets the same URL.
 */
export function statusKey(secret: string, submissionId: string, epoch = 0): string {
  const signed = epoch === 0 ? submissionId : `${submissionId}.${epoch}`;
  return `${signed}.${createHmac('sha256', secret).update(signed).digest('base64url')}`;
}

/** The key that opens a submission now. Use it for any submission that was not made a moment ago. */
export async function currentStatusKey(tx: Transaction, secret: string, id: string): Promise<string> {
  const { statusEpoch } = await tx.submission.findUniqueOrThrow({ where: { id }, select: { statusEpoch: true } });
  return statusKey(secret, id, statusEpoch);
}

export function statusUrl(context: ApiContext, request: FastifyRequest, submissionId: string, epoch: number): string {
  const key = statusKey(context.store.statusSecret, submissionId, epoch);
  return baseUrl(context, request) + statusPath.replace(':key', key);
}

/** The submission and epoch that a key names, if it is genuine. The caller checks that the epoch is the current one. */
export function submissionOpenedBy(secret: string, key: string): { submissionId: string; epoch: number } | null {
  const [submissionId = '', ...rest] = key.split('.');
  const epoch = rest.length > 1 ? Number(rest[0]) : 0;
  return isSecret(key, statusKey(secret, submissionId, epoch)) ? { submissionId, epoch } : null;
}

/** Ends a submission's status URL, and returns the epoch of the one that takes its place. */
export function revokeStatusUrl(
  db: Database,
  { submission, assignment, personId }: SubmissionScope<SubmissionState>,
): Promise<number> {
  return db.$transaction(async (tx) => {
    const { id } = submission;
    await lockSubmission(tx, id);
    const { statusEpoch } = await tx.submission.update({ where: { id }, data: { statusEpoch: { increment: 1 } } });
    const cause = { kind: 'status-url-revoked', actorId: personId, submissionId: id, detail: {} } as const;
    await audit(
      tx,
      assignment,
      submission.authors.map((author) => ({ ...cause, studentId: author.id })),
    );
    return statusEpoch;
  });
}
