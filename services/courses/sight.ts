import { isHiddenFromStudents, type Lifecycle, stateOf } from '../../core/course/lifecycle.ts';
import type { Role } from '../http/schemas.ts';

interface Place {
  course: Lifecycle;
  assignment?: Lifecycle;
}

export const lifecyclesIn = ({ course, assignment }: Place): Lifecycle[] =>
  assignment ? [course, assignment] : [course];

/** Nobody sees what is in the bin, and students do not see drafts either. */
export function isOutOfSight(scope: Place & { role: Role }): boolean {
  const all = lifecyclesIn(scope);
  return scope.role === 'student' ? isHiddenFromStudents(...all) : stateOf(...all) === 'deleted';
}
