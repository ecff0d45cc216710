import { requirePerson } from '../../http/caller.ts';
import type { ApiContext } from '../../http/context.ts';
import type { Serve } from '../../http/router.ts';
import { viewAssignment } from '../assignments/assignments.ts';
import { viewCourse } from '../courses.ts';
import * as api from './contract.ts';
import { copyAssignment, copyCourse } from './copies.ts';
import { changeAssignmentState, changeCourseState, readBin } from './state-changes.ts';

export function lifecycleRoutes(serve: Serve, { store: { db } }: ApiContext): void {
  serve(api.changeCourseState, async ({ scope, body }) => ({ state: await changeCourseState(db, scope, body.action) }));

  serve(api.changeAssignmentState, async ({ scope, body }) => ({
    state: await changeAssignmentState(db, scope, body.action),
  }));

  serve(api.copyCourse, async ({ scope, body, request }) => {
    const holder = requirePerson(request);
    return viewCourse(db, holder, await copyCourse(db, holder, scope, body));
  });

  serve(api.copyAssignment, async ({ scope, body, request }) =>
    viewAssignment(await copyAssignment(db, requirePerson(request), scope.assignment, body)),
  );

  serve(api.getBin, ({ request }) => readBin(db, requirePerson(request)));
}
