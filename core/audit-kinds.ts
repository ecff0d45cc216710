import { z } from 'zod';

/**
 * The kinds of audit event. A `grade-changed` event is always a consequence of another kind, named in `detail.cause`.
 */
export const auditKindSchema = z.enum([
  'submitted',
  'report-uploaded',
  'checked-out',
  'graded',
  'report-read',
  'run-failed',
  'superseded',
  'restored',
  'override',
  'accepted',
  'acceptance-taken-back',
  'finding-dismissed',
  'finding-restored',
  'comment-added',
  'comment-edited',
  'comment-deleted',
  'regrade',
  'rescored',
  'successor-released',
  'status-url-revoked',
  'people-merged',
  'batch-cancelled',
  'regrade-requested',
  'request-answered',
  'rules-changed',
  'rubric-changed',
  'extension',
  'attempt-chosen',
  'other-mark',
  'team-changed',
  'clock',
  'grade-changed',
]);
export type AuditKind = z.infer<typeof auditKindSchema>;
