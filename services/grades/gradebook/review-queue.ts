import { rubricIds } from '../../../core/course/rules.ts';
import type { Database } from '../../storage/database.ts';
import type { Assignment } from '../../storage/generated/client.ts';
import { readRequests } from '../stored-requests.ts';
import type { ReviewItem } from './contract.ts';
import type { ClassRow } from './gradebook.ts';

/** Lists open regrade requests, oldest first, and then each attempt in doubt once, however many students share it. */
export async function reviewQueue(db: Database, assignment: Assignment, rows: ClassRow[]): Promise<ReviewItem[]> {
  const requests = (await readRequests(db, assignment, { answer: null })).reverse();
  const rowOf = new Map(rows.map((row) => [row.student.id, row]));
  const asked = requests.map(({ id, submission, rubric, student }): ReviewItem => {
    const counted = rowOf.get(student.id)?.[rubric].counted;
    const report = counted?.basis === 'report' && counted.submission === submission ? counted.report : null;
    return {
      submission,
      report,
      rubric,
      reason: 'regrade-request',
      students: [student],
      points: counted?.points ?? null,
      request: id,
    };
  });

  const doubted = new Map<string, ReviewItem>();
  for (const row of rows) {
    for (const rubric of rubricIds) {
      const { review, counted } = row[rubric];
      if (!review) continue;
      const key = `${review.submission} ${rubric} ${review.report}`;
      doubted.set(key, {
        ...review,
        report: rubric === 'code' ? null : review.report,
        rubric,
        students: [...(doubted.get(key)?.students ?? []), row.student],
        points: counted?.points ?? null,
        request: null,
      });
    }
  }
  return [...asked, ...doubted.values()];
}
