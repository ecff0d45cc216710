import type { ReviewItem } from '../../../grades/gradebook/contract.ts';
import type { PersonRef } from '../../../http/schemas.ts';

/** One submission in the review queue, with every reason for which it is there. */
export interface QueueEntry {
  submission: string;
  report: number | null;
  students: PersonRef[];
  items: ReviewItem[];
}

export function queueEntriesOf(queue: ReviewItem[]): QueueEntry[] {
  const entries = new Map<string, QueueEntry>();
  const keyOf = (submission: string, report: number | null) => `${submission} ${report}`;
  // Items that name a report come first, so that those about the code can join them.
  for (const item of queue.toSorted((a, b) => Number(a.report === null) - Number(b.report === null))) {
    const { submission, report, students } = item;
    const key =
      entries.has(submission) && report !== null && entries.get(submission)?.report !== report
        ? keyOf(submission, report)
        : submission;
    const entry = entries.get(key) ?? { submission, report, students, items: [] };
    entry.items.push(item);
    entries.set(key, entry);
  }
  return [...entries.values()].sort((a, b) =>
    (a.students[0]?.login ?? '').localeCompare(b.students[0]?.login ?? '', 'en', { numeric: true }),
  );
}

export const entryPath = ({ submission, report }: QueueEntry): string =>
  report === null ? submission : `${submission}?report=${report}`;
