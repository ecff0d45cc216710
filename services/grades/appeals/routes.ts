import type { ApiContext } from '../../http/context.ts';
import { langOf } from '../../http/errors.ts';
import type { Serve } from '../../http/router.ts';
import { readAuditPage } from './audit-trail.ts';
import * as api from './contract.ts';
import { readGradeRecord } from './grade-record.ts';
import { addRequest, answerRequest, findRequest, listVisibleRequests } from './regrade-requests.ts';

export function appealRoutes(serve: Serve, { store: { db } }: ApiContext): void {
  serve(api.requestRegrade, async ({ scope, body }) => {
    const id = await addRequest(db, scope.submission.id, scope.personId, body);
    return findRequest(db, scope.assignment, id);
  });

  serve(api.listRegradeRequests, ({ scope }) => listVisibleRequests(db, scope));

  serve(api.answerRegradeRequest, async ({ scope: { assignment, personId }, params, body }) => {
    const request = await findRequest(db, assignment, params.request);
    await answerRequest(db, request, personId, body.answer);
    return findRequest(db, assignment, request.id);
  });

  serve(api.getAuditTrail, ({ scope, query }) => readAuditPage(db, scope.assignment, query));

  serve(api.getRecord, ({ scope, params, request }) => readGradeRecord(db, scope, params.person, langOf(request)));
}
