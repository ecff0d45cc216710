import { type HandInCost, handInCost } from '../../../core/course/hand-in-cost.ts';
import { rulesOf } from '../../courses/assignments/assignment-rules.ts';
import type { SubmissionScope } from '../../http/scope.ts';
import type { Database } from '../../storage/database.ts';
import { viewStudent } from './student-view.ts';

/** What a report would cost the student who asks. Staff are told about the student who handed the code in. */
export async function reportCost(db: Database, scope: SubmissionScope<{ studentId: number }>): Promise<HandInCost> {
  const personId = scope.role === 'student' ? scope.personId : scope.submission.studentId;
  const { profiling } = await viewStudent(db, scope, personId);
  return handInCost(profiling, rulesOf(scope.assignment).profiling);
}
