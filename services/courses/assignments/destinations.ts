import { stateOf } from '../../../core/course/lifecycle.ts';
import { peopleWithLogin } from '../../accounts/people.ts';
import { unknownAssignment } from '../../http/errors.ts';
import type { Database } from '../../storage/database.ts';
import type { Assignment, Course } from '../../storage/generated/client.ts';

interface Destination {
  assignment: Assignment;
  course: Course;
}

interface HandIn {
  assignment: string;
  student: string;
  course?: number | undefined;
}

async function narrow<Each extends Destination>(db: Database, named: Each[], handIn: HandIn): Promise<Each[]> {
  if (handIn.course !== undefined) return named.filter(({ course }) => course.id === handIn.course);
  if (named.length < 2) return named;
  const personIds = (await peopleWithLogin(db, handIn.student)).map(({ id }) => id);
  const enrolments = await db.enrolment.findMany({ where: { personId: { in: personIds } } });
  const own = named.filter(({ course }) => enrolments.some(({ courseId }) => courseId === course.id));
  if (own.length > 0) return own;
  // A copy that is being prepared for next term must not stop this term's newcomers.
  return named.filter(
    ({ assignment, course }) => assignment.slug === handIn.assignment || stateOf(course, assignment) === 'published',
  );
}

/**
 * Of the assignments that share the name in a hand-in, returns those that it can be meant for. Its `course` decides,
 * or else the rosters that its student is on. If more than one is left, the caller must not guess.
 */
export async function destinationsOf<Each extends Destination>(
  db: Database,
  named: Each[],
  handIn: HandIn,
): Promise<[Each, ...Each[]]> {
  const [first, ...others] = await narrow(db, named, handIn);
  if (!first) throw unknownAssignment(handIn.assignment);
  return [first, ...others];
}
