import type { AuditKind } from '../../core/audit-kinds.ts';
import type { Transaction } from '../storage/database.ts';
import { Prisma } from '../storage/generated/client.ts';
import { storable } from '../storage/storable.ts';

/** Why something changed. There is no `actorId` when the grader or the clock caused it. */
export interface Cause {
  kind: AuditKind;
  actorId?: number | undefined;
  reason?: string | null | undefined;
  submissionId?: string | undefined;
}

export interface Entry extends Cause {
  /** Absent for an event that concerns the whole class. */
  studentId?: number | undefined;
  detail: object;
}

interface Where {
  courseId: number;
  id?: number;
}

/** The INSERT for audit events, to embed in a larger statement. The caller may append a WHERE clause. */
export const auditing = (where: Where, entries: Entry[]): Prisma.Sql => Prisma.sql`
  INSERT INTO "AuditEvent"
    ("courseId", "assignmentId", "createdAt", "studentId", "submissionId", "actorId", kind, reason, detail)
  SELECT ${where.courseId}::int, ${where.id ?? null}::int, ${new Date().toISOString()}::text::timestamp, given.*
  FROM json_to_recordset(${JSON.stringify(storable(entries))}::text::json)
    AS given("studentId" int, "submissionId" uuid, "actorId" int, kind text, reason text, detail json)`;

export async function audit(tx: Transaction, where: Where, entries: Entry[]): Promise<void> {
  if (entries.length > 0) await tx.$executeRaw`/* prepared */ ${auditing(where, entries)}`;
}
