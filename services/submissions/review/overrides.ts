import type { Override } from '../../../core/grade/override.ts';
import { updateAuthorStandings } from '../../grades/standings/update-standings.ts';
import { addGrade, currentGrade, currentGrades, scoredIn } from '../../grades/stored-grades.ts';
import { type Database, lockSubmission } from '../../storage/database.ts';
import { Declined } from '../../storage/declined.ts';
import { storable } from '../../storage/storable.ts';

/** Records an override and scores again. A `profiling` override applies to one report, by default the newest. */
export function addOverride(
  db: Database,
  submissionId: string,
  authorId: number,
  override: Override,
  report?: number,
): Promise<void> {
  return db.$transaction(async (tx) => {
    await lockSubmission(tx, submissionId);
    const current = await currentGrade(tx, submissionId, report);
    if (!current) throw new Declined('not-graded');
    const { reportNumber } = current;
    await tx.override.create({ data: { ...storable(override), submissionId, authorId, reportNumber } });
    const affected = override.rubric === 'code' ? await currentGrades(tx, submissionId) : [current];
    for (const grade of affected) await addGrade(tx, scoredIn(grade));
    const { reason, ...detail } = override;
    await updateAuthorStandings(
      tx,
      submissionId,
      { kind: 'override', actorId: authorId, reason },
      { ...detail, report: reportNumber },
    );
  });
}
