import type { FastifyRequest } from 'fastify';
import { asDownload } from '../http/caching.ts';
import { type ApiContext, baseUrl, enqueue } from '../http/context.ts';
import { langOf, unknown } from '../http/errors.ts';
import { fileOf } from '../http/forms.ts';
import type { Serve } from '../http/router.ts';
import type { AssignmentScope } from '../http/scope.ts';
import * as api from './contract.ts';
import { feedbackZip, lmsSheet } from './lms-returns.ts';
import { releasedReturns } from './released-returns.ts';
import { storeUpload } from './store-upload.ts';
import { giveItem, type Intake, submitMatches } from './submit-items.ts';
import { viewUploads } from './view-uploads.ts';

export function classUploadRoutes(serve: Serve, context: ApiContext): void {
  const { store, config } = context;
  const { db } = store;
  const intakeFor = (scope: AssignmentScope, request: FastifyRequest): Intake => ({
    db,
    scope,
    gitHosts: config.gitHosts,
    queue: (jobs) => enqueue(context, request, jobs),
  });
  async function view(scope: AssignmentScope, request: FastifyRequest, id: number): Promise<api.ClassUploadView> {
    const [upload] = await viewUploads(db, scope, langOf(request), id);
    if (!upload) throw unknown('upload');
    return upload;
  }

  serve(api.uploadClass, async ({ scope, body, request }) => {
    const id = await storeUpload(db, scope, await fileOf(body.file));
    await submitMatches(intakeFor(scope, request), id);
    return view(scope, request, id);
  });

  serve(api.listClassUploads, ({ scope, request }) => viewUploads(db, scope, langOf(request)));

  serve(api.continueClassUpload, async ({ scope, params, request }) => {
    await submitMatches(intakeFor(scope, request), params.upload);
    return view(scope, request, params.upload);
  });

  serve(api.giveClassItem, async ({ scope, params, body, request }) => {
    await giveItem(intakeFor(scope, request), params, body.person);
    return view(scope, request, params.upload);
  });

  serve(api.getClassSheet, async ({ scope, params, query, request, reply }) => {
    const serviceUrl = baseUrl(context, request);
    const { layout, returns } = await releasedReturns(store, scope, { ...params, ...query, serviceUrl });
    asDownload(reply, `${layout}-grades.csv`);
    return lmsSheet(layout, returns, { lang: langOf(request), outOf: query.outOf, title: scope.assignment.title });
  });

  serve(api.getClassFeedback, async ({ scope, params, query, request, reply }) => {
    const serviceUrl = baseUrl(context, request);
    const { layout, returns } = await releasedReturns(store, scope, { ...params, ...query, serviceUrl });
    asDownload(reply, `${layout}-feedback.zip`);
    return feedbackZip(layout, returns);
  });
}
