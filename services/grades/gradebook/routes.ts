import type { ApiContext } from '../../http/context.ts';
import { langOf } from '../../http/errors.ts';
import type { Serve } from '../../http/router.ts';
import * as api from './contract.ts';
import { readClass } from './gradebook.ts';
import { importOtherMarks } from './other-marks.ts';
import { readOverview } from './overview.ts';
import { reviewQueue } from './review-queue.ts';

export function gradebookRoutes(serve: Serve, { store: { db } }: ApiContext): void {
  serve(api.getGradebook, async ({ scope }) => ({ rows: await readClass(db, scope.assignment) }));

  serve(api.getReviewQueue, async ({ scope: { assignment } }) =>
    reviewQueue(db, assignment, await readClass(db, assignment)),
  );

  serve(api.getOverview, ({ scope, request }) => readOverview(db, scope.assignment, langOf(request)));

  serve(api.importOtherMarks, ({ scope, body, request }) => importOtherMarks(db, scope, body, langOf(request)));
}
