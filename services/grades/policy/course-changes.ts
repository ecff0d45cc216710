import { isDeepStrictEqual } from 'node:util';
import { rulesOf } from '../../courses/assignments/assignment-rules.ts';
import { atSameClockTime, rulesAtSameClockTime } from '../../courses/assignments/course-time.ts';
import { audit } from '../../courses/audit.ts';
import type { CourseChange } from '../../courses/contract.ts';
import { courseRevision } from '../../courses/courses.ts';
import { lockCourse } from '../../courses/lock-course.ts';
import { writable } from '../../courses/states.ts';
import { refuseIfStale } from '../../http/revisions.ts';
import type { CourseScope } from '../../http/scope.ts';
import type { Database, Transaction } from '../../storage/database.ts';
import { storable } from '../../storage/storable.ts';
import { markStandingsStale } from '../standings/update-standings.ts';

/** Rewrites every deadline, release time and extension of a course, so that each reads the same in the new zone. */
async function keepClockTimes(tx: Transaction, { course, personId }: CourseScope, from: string, to: string) {
  for (const assignment of await tx.assignment.findMany({
    where: { courseId: course.id, ...writable },
  })) {
    const { id: assignmentId } = assignment;
    const before = rulesOf(assignment);
    const after = rulesAtSameClockTime(before, from, to);
    if (isDeepStrictEqual(before, after)) continue;
    await tx.assignment.update({ where: { id: assignmentId }, data: { rules: storable(after) } });
    for (const { dueAt, personId, rubric } of await tx.exception.findMany({ where: { assignmentId } })) {
      const data = { dueAt: dueAt && atSameClockTime(dueAt, from, to) };
      await tx.exception.updateMany({ where: { assignmentId, personId, rubric }, data });
    }
    const reason = `${from} → ${to}`;
    await audit(tx, assignment, [{ kind: 'rules-changed', actorId: personId, reason, detail: { before, after } }]);
    await markStandingsStale(tx, assignmentId);
  }
}

export function changeCourse(db: Database, scope: CourseScope, change: CourseChange): Promise<void> {
  const { revision, deadlines, ...settings } = change;
  const { id } = scope.course;
  return db.$transaction(async (tx) => {
    await lockCourse(tx, id);
    const before = await tx.course.findUniqueOrThrow({ where: { id } });
    refuseIfStale(revision, courseRevision(before));
    await tx.course.update({ where: { id }, data: settings });
    if (deadlines === 'same-clock-time' && before.timeZone !== settings.timeZone) {
      await keepClockTimes(tx, scope, before.timeZone, settings.timeZone);
    }
  });
}
