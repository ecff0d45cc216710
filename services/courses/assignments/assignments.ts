import type { Rules } from '../../../core/course/rules.ts';
import { Refusal } from '../../http/errors.ts';
import type { AssignmentScope } from '../../http/scope.ts';
import type { AssignmentHead, Database } from '../../storage/database.ts';
import type { Course } from '../../storage/generated/client.ts';
import { storable } from '../../storage/storable.ts';
import { rulesOf } from './assignment-rules.ts';
import type { AssignmentView } from './contract.ts';
import { rulesToShow, rulesToStore } from './course-time.ts';

export function viewAssignment({ assignment, course, role }: AssignmentScope): AssignmentView {
  return {
    slug: assignment.slug,
    title: assignment.title,
    course,
    role,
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
