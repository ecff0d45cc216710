import type { Assignment, Link } from '../../storage/generated/client.ts';
import type { Upload } from '../../storage/saved-files.ts';

/** What an inbox item becomes once its student, assignment and repository are known. */
export interface SubmissionDraft {
  link: Link & { assignment: Assignment };
  personId: number;
  repoUrl: string;
  ref: string | null;
  deliveryId: string;
  report?: Upload | undefined;
  reportOnly?: boolean;
}
