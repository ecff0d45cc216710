import { stateOf } from '../../core/course/lifecycle.ts';
import { defaultPack } from '../../core/pack/pack.ts';
import type { Rubric } from '../../core/rubric/rubric-schema.ts';
import type { TokenHolder } from '../http/caller.ts';
import { forbidden, unknown } from '../http/errors.ts';
import { revisionOf } from '../http/revisions.ts';
import type { Database } from '../storage/database.ts';
import type { CourseSettings, CourseView } from './contract.ts';
import { isOutOfSight } from './sight.ts';
import type { PackDigest } from './stored-packs.ts';
import { outlineOf, readRubric } from './stored-packs.ts';

export const courseRevision = ({ name, language, timeZone, openEnrolment }: CourseSettings): string =>
  revisionOf([name, language, timeZone, openEnrolment]);

/** The courses that a person may open, or only the one with this id. The administrator may open all. */
export async function listCourses(db: Database, { personId, admin }: TokenHolder, id?: number): Promise<CourseView[]> {
  const courses = await db.course.findMany({
    where: { id, ...(!admin && { enrolments: { some: { personId } } }) },
    orderBy: { id: 'asc' },
    include: {
      assignments: { omit: { rules: true }, orderBy: { id: 'asc' } },
      enrolments: { where: { personId } },
      _count: { select: { enrolments: { where: { role: 'student' } } } },
    },
  });
  const rubrics = new Map<PackDigest, Rubric>();
  for (const { packDigest } of courses.flatMap(({ assignments }) => assignments)) {
    rubrics.set(packDigest, await readRubric(db, packDigest));
  }
  return courses.flatMap(({ enrolments, _count, assignments, ...course }) => {
    const role = enrolments[0]?.role ?? 'instructor';
    if (isOutOfSight({ course, role })) return [];
    return {
      ...course,
      role,
      state: stateOf(course),
      revision: courseRevision(course),
      students: _count.enrolments,
      assignments: assignments
        .filter((assignment) => !isOutOfSight({ course, assignment, role }))
        .map((assignment) => ({
          slug: assignment.slug,
          title: assignment.title,
          state: stateOf(assignment),
          ...outlineOf(rubrics.get(assignment.packDigest) ?? defaultPack.rubric),
        })),
    };
  });
}

export async function viewCourse(db: Database, holder: TokenHolder, id: number): Promise<CourseView> {
  const [course] = await listCourses(db, holder, id);
  if (!course) throw unknown('course');
  return course;
}

export async function createCourse(
  db: Database,
  holder: TokenHolder,
  settings: CourseSettings & { draft: boolean },
): Promise<CourseView> {
  const asInstructor = { personId: holder.personId, role: 'instructor' } as const;
  const mayCreate = holder.admin || (await db.enrolment.count({ where: asInstructor })) > 0;
  if (!mayCreate) throw forbidden('Only instructors create courses.');
  const enrolments = { create: holder.admin ? [] : [asInstructor] };
  const { id } = await db.course.create({ data: { ...settings, enrolments } });
  return viewCourse(db, holder, id);
}
