import { createHash } from 'node:crypto';
import { Declined } from '../storage/declined.ts';

/** A short hash of what a form shows. The form sends it back, so that a save cannot undo a change that it never saw. */
export const revisionOf = (shown: unknown): string =>
  createHash('sha256').update(JSON.stringify(shown)).digest('base64url').slice(0, 22);

/** Declines a save that was made from an older revision. The caller holds the lock on what is being saved. */
export function refuseIfStale(seen: string | undefined, current: string): void {
  if (seen !== undefined && seen !== current) throw new Declined('changed-meanwhile');
}
