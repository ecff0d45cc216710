import { hasReport } from '../../../core/course/attempts.ts';
import type { OverrideEntry } from '../../../core/grade/override.ts';
import { overrideMistake } from '../../../core/scoring/override-mistake.ts';
import { rubricOf } from '../../courses/assignments/assignment-rules.ts';
import { updateAuthorStandings } from '../../grades/standings/update-standings.ts';
import { currentGrade, rescoreAfterDecision } from '../../grades/stored-grades.ts';
import { invalidField } from '../../http/errors.ts';
import { type Database, lockSubmission } from '../../storage/database.ts';
import { Declined } from '../../storage/declined.ts';
import { storable } from '../../storage/storable.ts';

/**
 * Records an override, or the taking back of one, and scores again. A `profiling` override applies to one report, by
 * default the newest.
 */
export function addOverride(
  db: Database,
  submissionId: string,
  authorId: number,
  override: OverrideEntry,
  report?: number,
): Promise<void> {
  return db.$transaction(async (tx) => {
    await lockSubmission(tx, submissionId);
    const { assignmentId } = await tx.submission.findUniqueOrThrow({ where: { id: submissionId } });
    const mistake = overrideMistake(override, await rubricOf(tx, assignmentId));
    if (mistake) throw invalidField(mistake.field, mistake.message);
    const current = await currentGrade(tx, submissionId, report);
    if (!current) throw new Declined('not-graded');
    const { reportNumber, reportState } = current;
    const setsLevel = override.level !== null;
    if (setsLevel && override.rubric === 'profiling' && !hasReport(reportState)) throw new Declined('no-report');
    await tx.override.create({ data: { ...storable(override), submissionId, authorId, reportNumber } });
    await rescoreAfterDecision(tx, current, override.rubric);
    const { reason, ...detail } = override;
    await updateAuthorStandings(
      tx,
      submissionId,
      { kind: 'override', actorId: authorId, reason },
      { ...detail, report: reportNumber },
    );
  });
}
