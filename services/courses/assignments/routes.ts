import { defaultPack } from '../../../core/pack/pack.ts';
import type { ApiContext } from '../../http/context.ts';
import type { Serve } from '../../http/router.ts';
import { chooserOf, chosenPack } from '../packs/choices.ts';
import { createAssignment, viewAssignment } from './assignments.ts';
import * as api from './contract.ts';

export function assignmentRoutes(serve: Serve, { store: { db } }: ApiContext): void {
  serve(api.createAssignment, async ({ scope, body, request }) => {
    const { pack: choice, file } = body;
    const pack =
      choice || file ? await chosenPack(chooserOf(db, request), { ...choice, file }, defaultPack) : defaultPack;
    const assignment = await createAssignment(db, scope.course, body, pack);
    return viewAssignment({ ...scope, assignment });
  });

  serve(api.getAssignment, async ({ scope }) => viewAssignment(scope));
}
