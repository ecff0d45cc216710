import type { ReviewItem } from '../../../grades/gradebook/contract.ts';
import type { PersonRef } from '../../../http/schemas.ts';

/** One submission in the review queue, with every reason for which it is there. */
export interface Stop {
  submission: string;
  report: number | null;
  students: PersonRef[];
  items: ReviewItem[];
}

export function stopsOf(queue: ReviewItem[]): Stop[] {
  const stops = new Map<string, Stop>();
  const keyOf = (submission: string, report: number | null) => `${submission} ${report}`;
  // Items that name a report come first, so that those about the code can join them.
  for (const item of queue.toSorted((a, b) => Number(a.report === null) - Number(b.report === null))) {
    const { submission, report, students } = item;
    const key =
      stops.has(submission) && report !== null && stops.get(submission)?.report !== report
        ? keyOf(submission, report)
        : submission;
    const stop = stops.get(key) ?? { submission, report, students, items: [] };
    stop.items.push(item);
    stops.set(key, stop);
  }
  return [...stops.values()].sort((a, b) =>
    (a.students[0]?.login ?? '').localeCompare(b.students[0]?.login ?? '', 'en', { numeric: true }),
  );
}

export const stopPath = ({ submission, report }: Stop): string =>
  report === null ? submission : `${submission}?report=${report}`;
