import { z } from 'zod';
import { findingRefSchema } from '../../../core/grade/dismissal.ts';
import { overridesInForce } from '../../../core/grade/override.ts';
import { type Lang, langSchema } from '../../../core/language.ts';
import { namesIn } from '../../courses/names.ts';
import { currentGrade, decisionsOn, readOverrides } from '../../grades/stored-grades.ts';
import type { SubmissionScope } from '../../http/scope.ts';
import type { Database } from '../../storage/database.ts';
import type { Decisions } from './contract.ts';

const messageSchema = z.record(langSchema, z.string());

/** The overrides and dismissals that a submission's current grade was scored with. */
export async function viewDecisions(
  db: Database,
  { submission, course }: SubmissionScope,
  { report, lang = course.language }: { report?: number | undefined; lang?: Lang | undefined },
): Promise<Decisions> {
  const grade = await currentGrade(db, submission.id, report);
  if (!grade) return { overrides: [], dismissals: [] };
  const rows = await db.dismissal.findMany(decisionsOn(submission.id, grade.reportNumber));
  const named = await namesIn(
    db,
    course.id,
    rows.map(({ authorId }) => authorId),
  );
  return {
    overrides: overridesInForce(await readOverrides(db, submission.id, grade.reportNumber)),
    dismissals: rows.map(({ id, findings, message, reason, authorId, createdAt }) => ({
      id,
      findings: findingRefSchema.array().parse(findings),
      message: messageSchema.parse(message)[lang],
      reason,
      by: named(authorId),
      at: createdAt.toISOString(),
    })),
  };
}
