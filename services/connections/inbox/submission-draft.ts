import type { AssignmentHead } from '../../storage/database.ts';
import type { Link } from '../../storage/generated/client.ts';
import type { Upload } from '../../storage/saved-files.ts';

/** An arrival, once it is known whose it is and what is to be graded. */
export interface SubmissionDraft {
  link: Link & { assignment: AssignmentHead };
  personId: number;
  repoUrl: string;
  ref: string | null;
  deliveryId: string;
  report?: Upload | undefined;
  reportOnly?: boolean;
}
