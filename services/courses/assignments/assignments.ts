import { nameOf, slugsFor } from '../../../core/course/assignment-name.ts';
import { stateOf } from '../../../core/course/lifecycle.ts';
import type { Rules } from '../../../core/course/rules.ts';
import type { Pack } from '../../../core/pack/pack.ts';
import { Refusal } from '../../http/errors.ts';
import { revisionOf } from '../../http/revisions.ts';
import type { AssignmentScope } from '../../http/scope.ts';
import type { Database, Transaction } from '../../storage/database.ts';
import type { Assignment, Course, Prisma } from '../../storage/generated/client.ts';
import { storable } from '../../storage/storable.ts';
import { lockCourse } from '../lock-course.ts';
import { packColumns } from '../stored-packs.ts';
import { rulesOf } from './assignment-rules.ts';
import type { AssignmentView } from './contract.ts';
import { rulesToShow, rulesToStore } from './course-time.ts';

/** The zone is part of the revision, because a form holds its times as clock times in that zone. */
export const assignmentRevision = (assignment: Assignment, timeZone: string): string =>
  revisionOf([assignment.title, rulesOf(assignment), timeZone]);

export function viewAssignment({ assignment, course, role }: AssignmentScope): AssignmentView {
  return {
    slug: assignment.slug,
    name: nameOf(assignment.slug),
    title: assignment.title,
    state: stateOf(course, assignment),
    hasReport: assignment.hasReport,
    course,
    role,
    revision: assignmentRevision(assignment, course.timeZone),
    rules: rulesToShow(rulesOf(assignment), course.timeZone),
  };
}

/** Stores an assignment under the first slug for its name that no other course has. */
export async function insertAssignment(
  tx: Transaction,
  name: string,
  given: Omit<Prisma.AssignmentCreateManyInput, 'slug'>,
): Promise<Assignment> {
  const { courseId } = given;
  await lockCourse(tx, courseId);
  const slugs = slugsFor(name, courseId);
  if ((await tx.assignment.count({ where: { courseId, slug: { in: slugs } } })) === 0) {
    for (const slug of slugs) {
      const [assignment] = await tx.assignment.createManyAndReturn({ data: { ...given, slug }, skipDuplicates: true });
      if (assignment) return assignment;
    }
  }
  throw new Refusal(409, 'slug-taken', `An assignment of this course, or in its bin, is already called "${name}".`);
}

export function createAssignment(
  db: Database,
  course: Course,
  { slug, title, rules, draft }: { slug: string; title: string; rules: Rules; draft: boolean },
  pack: Pack,
): Promise<Assignment> {
  const data = { title, draft, courseId: course.id, rules: storable(rulesToStore(rules, course.timeZone)) };
  return db.$transaction(async (tx) => insertAssignment(tx, slug, { ...data, ...(await packColumns(tx, pack)) }));
}
