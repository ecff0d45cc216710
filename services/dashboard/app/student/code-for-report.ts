import type { StudentView } from '../../../grades/students/contract.ts';

type Submission = StudentView['submissions'][number];
type CodeAttempt = Pick<StudentView['code']['attempts'][number], 'submission' | 'status' | 'counts'>;

/** The part of a student's view that `codeForReport` needs. Both lists are newest first. */
export interface CodeHandedIn<Entry> {
  submissions: Entry[];
  attempts: CodeAttempt[];
  /** Whether the newest attempt will count as soon as it is graded. */
  lastCounts: boolean;
}

/** The submission that a report is uploaded to, and so checked against: the one whose code counts. */
export function codeForReport<Entry extends Pick<Submission, 'id' | 'status' | 'commit'>>({
  submissions,
  attempts,
  lastCounts,
}: CodeHandedIn<Entry>): Entry | undefined {
  const [newest] = attempts;
  const isAboutToCount = lastCounts && newest?.status === 'pending';
  const attempt = isAboutToCount ? newest : (attempts.find(({ counts }) => counts) ?? newest);
  const wasFetched = ({ status, commit }: Entry): boolean => status !== 'failed' || commit !== null;
  const fetched = submissions.filter(wasFetched);
  return fetched.find(({ id }) => id === attempt?.submission) ?? fetched[0];
}
