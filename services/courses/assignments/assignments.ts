import type { Rules } from '../../../core/course/rules.ts';
import { Refusal } from '../../http/errors.ts';
import { revisionOf } from '../../http/revisions.ts';
import type { AssignmentScope } from '../../http/scope.ts';
import type { AssignmentHead, Database } from '../../storage/database.ts';
import type { Course } from '../../storage/generated/client.ts';
import { storable } from '../../storage/storable.ts';
import { rulesOf } from './assignment-rules.ts';
import type { AssignmentView } from './contract.ts';
import { rulesToShow, rulesToStore } from './course-time.ts';

/** The zone is part of the revision, because a form holds its times as clock times in that zone. */
export const assignmentRevision = (assignment: AssignmentHead, timeZone: string): string =>
  revisionOf([assignment.title, rulesOf(assignment), timeZone]);

export function viewAssignment({ assignment, course, role }: AssignmentScope): AssignmentView {
  return {
    slug: assignment.slug,
    title: assignment.title,
    course,
    role,
    revision: assignmentRevision(assignment, course.timeZone),
    rules: rulesToShow(rulesOf(assignment), course.timeZone),
  };
}

export async function createAssignment(
  db: Database,
  course: Course,
  { slug, title, rules }: { slug: string; title: string; rules: Rules },
): Promise<AssignmentHead> {
  const data = { slug, title, courseId: course.id, rules: storable(rulesToStore(rules, course.timeZone)) };
  const [assignment] = await db.assignment.createManyAndReturn({ data, skipDuplicates: true });
  if (!assignment) {
    throw new Refusal(409, 'slug-taken', `An assignment of this or another course is already called "${slug}".`);
  }
  return assignment;
}
