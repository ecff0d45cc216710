import { nameOf } from '../../../core/course/assignment-name.ts';
import type { TokenHolder } from '../../http/caller.ts';
import { forbidden, unknown } from '../../http/errors.ts';
import type { AssignmentScope, CourseScope } from '../../http/scope.ts';
import type { Database, Transaction } from '../../storage/database.ts';
import type { Assignment, Course } from '../../storage/generated/client.ts';
import { storable } from '../../storage/storable.ts';
import { courseScope } from '../access.ts';
import { rulesOf } from '../assignments/assignment-rules.ts';
import { insertAssignment } from '../assignments/assignments.ts';
import { rulesAtSameClockTime } from '../assignments/course-time.ts';
import { audit } from '../audit.ts';
import { isOutOfSight } from '../sight.ts';
import { requireWritable } from '../states.ts';
import type { AssignmentCopy } from './contract.ts';

/** A copy is a draft, so that nobody sees it before its dates have been checked. */
async function insertCopy(
  tx: Transaction,
  sourceId: number,
  target: Course,
  { slug, title, shiftDays }: Omit<AssignmentCopy, 'course'>,
  actorId: number,
): Promise<Assignment> {
  const source = await tx.assignment.findUniqueOrThrow({ where: { id: sourceId }, include: { course: true } });
  const copy = await insertAssignment(tx, slug ?? nameOf(source.slug), {
    courseId: target.id,
    title: title ?? source.title,
    rules: storable(rulesAtSameClockTime(rulesOf(source), source.course.timeZone, target.timeZone, shiftDays)),
    packDigest: source.packDigest,
    hasReport: source.hasReport,
    draft: true,
  });
  await audit(tx, copy, [{ kind: 'copied', actorId, detail: { source: source.slug, shiftDays } }]);
  return copy;
}

export async function copyAssignment(
  db: Database,
  holder: TokenHolder,
  source: Assignment,
  given: AssignmentCopy,
): Promise<AssignmentScope> {
  const target = await courseScope(db, holder, given.course);
  if (isOutOfSight(target)) throw unknown('course');
  if (target.role !== 'instructor') throw forbidden('Only its instructors copy an assignment into a course.');
  requireWritable(target.course);
  const assignment = await db.$transaction((tx) => insertCopy(tx, source.id, target.course, given, holder.personId));
  return { ...target, assignment };
}

/** Returns the id of the new course, whose only member is the person who copied it. */
export function copyCourse(
  db: Database,
  { personId, admin }: TokenHolder,
  { course: { id, language, timeZone, openEnrolment } }: CourseScope,
  { name, shiftDays }: { name: string; shiftDays: number },
): Promise<number> {
  const enrolments = { create: admin ? [] : [{ personId, role: 'instructor' as const }] };
  return db.$transaction(async (tx) => {
    const copy = await tx.course.create({ data: { name, language, timeZone, openEnrolment, draft: true, enrolments } });
    const sources = await tx.assignment.findMany({
      where: { courseId: id, deleted: false },
      select: { id: true },
      orderBy: { id: 'asc' },
    });
    for (const source of sources) await insertCopy(tx, source.id, copy, { shiftDays }, personId);
    return copy.id;
  });
}
