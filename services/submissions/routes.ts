import { loginKey } from '../../core/course/login.ts';
import { reportCost } from '../grades/students/report-cost.ts';
import { asDownload, isUnchanged } from '../http/caching.ts';
import { requirePerson } from '../http/caller.ts';
import type { ApiContext } from '../http/context.ts';
import { enqueue } from '../http/context.ts';
import { unknown } from '../http/errors.ts';
import { fileOf, uploadOf } from '../http/forms.ts';
import { requestKeyOf } from '../http/idempotency.ts';
import type { Serve } from '../http/router.ts';
import { Declined } from '../storage/declined.ts';
import { acceptUnlessBacklogged } from './accept.ts';
import { handInScope, requireMaySubmitFor, requireStatusUrlMayWrite } from './access.ts';
import * as api from './contract.ts';
import { openProfile, openReportFile, openUpload, readPage } from './downloads.ts';
import { readSourceFiles } from './source-files.ts';
import { revokeStatusUrl, statusUrl } from './status-key.ts';
import type { SubmissionState } from './submission-state.ts';
import { completeView, outlineSubmission, secondsToNextPoll, viewSubmission } from './submission-view.ts';
import { addUpload } from './uploads.ts';

export function submissionRoutes(serve: Serve<SubmissionState>, context: ApiContext): void {
  const { db } = context.store;
  const { reads } = serve.app;

  serve(api.submit, async ({ body, request }) => {
    const holder = requirePerson(request);
    const scope = await handInScope(db, holder, body);
    request.language = scope.course.language;
    const student = requireMaySubmitFor(scope, holder, body.student);
    if (body.report && !scope.assignment.hasReport) throw new Declined('no-report-asked');
    const report = body.report && (await uploadOf(body.report, request));
    const deliveryId = requestKeyOf(request, [holder.personId, scope.assignment.id, loginKey(body.student)]);
    const origin = {
      assignment: scope.assignment,
      deliveryId,
      mustRepeatExactly: true,
      report,
      actorId: holder.personId,
    };
    const file = body.file && (await fileOf(body.file));
    return acceptUnlessBacklogged(context, request, { ...body, student, file }, origin);
  });

  serve([api.getSubmission, api.byStatusUrl.getSubmission], async ({ scope, query, request, reply }) => {
    const outline = await outlineSubmission(context, reads, scope, query);
    const seconds = secondsToNextPoll(outline);
    if (seconds !== null) reply.header('retry-after', seconds);
    return isUnchanged(request, reply, `${outline.lang}${outline.parts?.code.id}${outline.json}`)
      ? null
      : completeView(reads, outline);
  });

  serve([api.uploadReport, api.byStatusUrl.uploadReport], async ({ scope, query, body, request }) => {
    if (request.caller.kind === 'status-url') await requireStatusUrlMayWrite(db, scope);
    const origin = { actorId: scope.personId, requestKey: requestKeyOf(request, [scope.personId]) };
    const jobs = await addUpload(db, scope.submission.id, await uploadOf(body.report, request), origin);
    enqueue(context, request, jobs);
    return viewSubmission(context, request, scope, query);
  });

  serve([api.getReportCost, api.byStatusUrl.getReportCost], ({ scope }) => reportCost(db, scope));

  serve(api.revokeStatusUrl, async ({ scope, request }) => {
    const { id } = scope.submission;
    return { id, statusUrl: statusUrl(context, request, id, await revokeStatusUrl(db, scope)) };
  });

  serve([api.getReportFile, api.byStatusUrl.getReportFile], async ({ scope, params, reply }) => {
    const file = await openReportFile(db, scope.submission.id, params.report);
    asDownload(reply, 'report.pdf');
    return file;
  });

  serve(api.getUpload, async ({ scope, reply }) => {
    const { extension, file } = await openUpload(db, scope.submission.id);
    asDownload(reply, `hand-in${extension}`);
    return file;
  });

  serve([api.getReportPage, api.byStatusUrl.getReportPage], async ({ scope, params }) => {
    const png = await readPage(db, scope.submission.id, params.report, params.page);
    if (!png) throw unknown('page');
    return png;
  });

  serve([api.getProfile, api.byStatusUrl.getProfile], async ({ scope, reply }) => {
    const profile = openProfile(db, await outlineSubmission(context, reads, scope, {}));
    asDownload(reply, 'profile.ncu-rep');
    return profile;
  });

  serve([api.getSource, api.byStatusUrl.getSource], async ({ scope: { submission }, request, reply }) => {
    const { sourceId } = submission;
    if (!sourceId) return { files: [] };
    return isUnchanged(request, reply, sourceId) ? null : { files: await readSourceFiles(db, sourceId) };
  });
}
