import type { ApiContext } from '../../http/context.ts';
import type { Serve } from '../../http/router.ts';
import { createAssignment, viewAssignment } from './assignments.ts';
import * as api from './contract.ts';

export function assignmentRoutes(serve: Serve, { store: { db } }: ApiContext): void {
  serve(api.createAssignment, async ({ scope, body }) => {
    const assignment = await createAssignment(db, scope.course, body);
    return viewAssignment({ ...scope, assignment });
  });

  serve(api.getAssignment, async ({ scope }) => viewAssignment(scope));
}
