import type { Standing } from '../../../../core/grade/standing-schema.ts';

/** Names a submission to the API, by its id or, for a reader with no account, by its status key. */
export type Address = { id: string; report?: number | string | null; statusKey?: string };

/** The end of the page address of one report. Number 0 is the repository's. */
export const reportPath = (submission: string, report: number): string => `${submission}?report=${report}`;

/** The end of the page address of an attempt. One at the code has report 0 too, but shows with the newest report. */
export function attemptPath(attempt: { submission: string; report: number | null; basis?: string }): string {
  const { submission, report, basis } = attempt;
  return report || basis === 'report' ? reportPath(submission, report ?? 0) : submission;
}

/** The end of the page address of a submission, which shows the report that counts if it has that one. */
export const submissionPath = (id: string, { counted }: Pick<Standing, 'counted'>): string =>
  counted?.submission === id ? attemptPath(counted) : id;
