import { isUnchanged } from '../../http/caching.ts';
import type { ApiContext } from '../../http/context.ts';
import { refuseIfStale } from '../../http/revisions.ts';
import type { Serve } from '../../http/router.ts';
import { setOtherMarks } from '../gradebook/other-marks.ts';
import * as api from './contract.ts';
import { chooseAttempt, extendedDeadline, setExtension, studentRevision } from './exceptions.ts';
import { requireEnrolled, secondsToNextStudentPoll, viewStudent } from './student-view.ts';

export function studentRoutes(serve: Serve, { store: { db } }: ApiContext): void {
  serve(api.getStudent, async ({ scope, params, request, reply }) => {
    const view = await viewStudent(db, scope, params.person);
    const seconds = secondsToNextStudentPoll(view);
    if (seconds !== null) reply.header('retry-after', seconds);
    return isUnchanged(request, reply, JSON.stringify(view)) ? null : view;
  });

  serve(api.setExtension, async ({ scope, params: { person: personId }, body: { rubric, ...body } }) => {
    const { assignment } = scope;
    await requireEnrolled(db, scope, personId);
    const dueAt = body.dueAt === null ? null : extendedDeadline(scope, rubric, body.dueAt);
    await setExtension(db, { assignment, personId, rubric }, { ...body, dueAt, actorId: scope.personId });
    return viewStudent(db, scope, personId);
  });

  serve(api.chooseAttempt, async ({ scope, params: { person: personId }, body: { rubric, ...body } }) => {
    await requireEnrolled(db, scope, personId);
    const choosing = { ...body, byStaff: scope.role !== 'student', actorId: scope.personId };
    await chooseAttempt(db, { assignment: scope.assignment, personId, rubric }, choosing);
    return viewStudent(db, scope, personId);
  });

  serve(api.setOtherMark, async ({ scope, params, body: { points, reason, revision } }) => {
    await requireEnrolled(db, scope, params.person);
    const marks = new Map([[params.person, points]]);
    await setOtherMarks(db, scope.assignment, marks, { actorId: scope.personId, reason }, async (tx) =>
      refuseIfStale(revision, await studentRevision(tx, scope.assignment.id, params.person)),
    );
    return viewStudent(db, scope, params.person);
  });
}
