import type { AuditKind } from '../../../core/audit-kinds.ts';
import { type Action, type Lifecycle, type State, stateOf } from '../../../core/course/lifecycle.ts';
import type { TokenHolder } from '../../http/caller.ts';
import type { AssignmentScope, CourseScope } from '../../http/scope.ts';
import type { Database } from '../../storage/database.ts';
import { Declined } from '../../storage/declined.ts';
import { audit } from '../audit.ts';
import { lockCourse } from '../lock-course.ts';
import { requireWritable } from '../states.ts';
import type { Bin } from './contract.ts';

const effects: Record<Action, { flag: keyof Lifecycle; value: boolean; kind: AuditKind }> = {
  publish: { flag: 'draft', value: false, kind: 'published' },
  unpublish: { flag: 'draft', value: true, kind: 'unpublished' },
  archive: { flag: 'archived', value: true, kind: 'archived' },
  unarchive: { flag: 'archived', value: false, kind: 'unarchived' },
  delete: { flag: 'deleted', value: true, kind: 'deleted' },
  restore: { flag: 'deleted', value: false, kind: 'undeleted' },
};

/** Whether an action changes anything. What is archived cannot be published, and what is deleted only restored. */
function isChange(before: Lifecycle, action: Action): boolean {
  const { flag, value } = effects[action];
  if (before.deleted && flag !== 'deleted') throw new Declined('deleted');
  if (flag === 'draft') requireWritable(before);
  return before[flag] !== value;
}

/** The assignments keep their own flags, so each comes back as it was. */
export function changeCourseState(
  db: Database,
  { course: { id }, personId }: CourseScope,
  action: Action,
): Promise<State> {
  const { flag, value, kind } = effects[action];
  return db.$transaction(async (tx) => {
    await lockCourse(tx, id);
    const before = await tx.course.findUniqueOrThrow({ where: { id } });
    if (!isChange(before, action)) return stateOf(before);
    await audit(tx, { courseId: id }, [{ kind, actorId: personId, detail: {} }]);
    return stateOf(await tx.course.update({ where: { id }, data: { [flag]: value } }));
  });
}

export function changeAssignmentState(db: Database, scope: AssignmentScope, action: Action): Promise<State> {
  const { flag, value, kind } = effects[action];
  const where = { id: scope.assignment.id };
  return db.$transaction(async (tx) => {
    await lockCourse(tx, scope.course.id);
    const { course, ...before } = await tx.assignment.findUniqueOrThrow({ where, include: { course: true } });
    requireWritable(course);
    if (!isChange(before, action)) return stateOf(course, before);
    await audit(tx, before, [{ kind, actorId: scope.personId, detail: {} }]);
    return stateOf(course, await tx.assignment.update({ where, data: { [flag]: value } }));
  });
}

export async function readBin(db: Database, { personId, admin }: TokenHolder): Promise<Bin> {
  const taught = admin ? {} : { enrolments: { some: { personId, role: 'instructor' as const } } };
  const courses = await db.course.findMany({ where: { ...taught, deleted: true }, orderBy: { id: 'asc' } });
  const assignments = await db.assignment.findMany({
    where: { deleted: true, course: { ...taught, deleted: false } },
    select: { slug: true, title: true, courseId: true, _count: { select: { submissions: true } } },
    orderBy: { id: 'asc' },
  });
  return {
    courses: courses.map(({ id, name }) => ({ id, name })),
    assignments: assignments.map(({ slug, title, courseId, _count }) => ({ slug, title, course: courseId, ..._count })),
  };
}
