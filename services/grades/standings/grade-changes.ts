import { isDeepStrictEqual } from 'node:util';
import type { RubricId } from '../../../core/grade/grade.ts';
import type { Standing } from '../../../core/grade/standing-schema.ts';
import { audit, type Cause } from '../../courses/audit.ts';
import type { Transaction } from '../../storage/database.ts';
import type { Assignment } from '../../storage/generated/client.ts';
import { recordOutgoing } from '../outbox/record.ts';

export interface GradeChange {
  personId: number;
  rubric: RubricId;
  before: Standing;
  after: Standing;
}

export interface StandingsUpdate {
  personIds: number[];
  changes: GradeChange[];
  cause: Cause;
  /** The submissions that this update superseded or restored. */
  revised: string[];
  /** Whether the assignment has a link to an LMS or a forge. */
  isLinked: boolean;
}

const outline = ({ state, counted }: Standing) => ({
  points: counted?.points ?? null,
  released: state === 'released',
  submission: counted?.submission ?? null,
  report: counted?.report ?? null,
});

/**
 * Writes the audit events and outbox messages that follow from an update of standings. Every change to a released grade
 * passes through here, in its own transaction and with the people locked. `personIds` includes people whose standing is
 * unchanged, because their total may have changed.
 */
export async function gradesMayHaveChanged(
  tx: Transaction,
  assignment: Assignment,
  { personIds, changes, cause, revised, isLinked }: StandingsUpdate,
): Promise<void> {
  const entries = changes.map(({ personId, rubric, before, after }) => ({
    ...cause,
    kind: 'grade-changed' as const,
    studentId: personId,
    detail: { cause: cause.kind, rubric, before: outline(before), after: outline(after) },
  }));
  const visibleChanges = entries.filter(({ detail }) => !isDeepStrictEqual(detail.before, detail.after));
  await audit(tx, assignment, visibleChanges);
  if (!isLinked) return;
  await recordOutgoing(tx, assignment, personIds, cause.submissionId ? [cause.submissionId, ...revised] : revised);
}
