import type { Localised } from '../../../core/language.ts';
import { declineMessages } from '../../../core/messages/service/service.ts';
import { readRubric } from '../../courses/stored-packs.ts';
import { addRun } from '../../grades/batches/regrades.ts';
import type { ApiContext } from '../../http/context.ts';
import { Refusal } from '../../http/errors.ts';
import type { Serve } from '../../http/router.ts';
import { acknowledge } from '../accept.ts';
import type { SubmissionState } from '../submission-state.ts';
import { viewSubmission } from '../submission-view.ts';
import { acceptGrade, takeBackAcceptance } from './acceptances.ts';
import { acceptGrades, askForGpuReruns } from './bulk-decisions.ts';
import * as api from './contract.ts';
import { viewDecisions } from './decisions-view.ts';
import { dismissFindings, restoreFindings } from './dismissals.ts';
import { askForGpuRerun } from './gpu-reruns.ts';
import { addOverride } from './overrides.ts';
import { readRecognition } from './recognition.ts';
import { correctionIn } from './regrade-body.ts';

const refusals: Record<api.SkipReason, string | Localised> = {
  'not-graded': declineMessages['not-graded'],
  'files-removed': declineMessages['files-removed'],
  'already-final': 'This grade is not provisional and needs no review.',
  unmarked: 'A criterion has no level yet. Mark it by hand, or regrade if the pack has changed.',
  'not-provisional': 'This grade already comes from a GPU.',
  'grade-changed': 'The grade has changed since you loaded it. Look at the new one first.',
};

function refuseUnlessDone(result: api.DecisionResult): void {
  if (result !== 'done') throw new Refusal(409, result, refusals[result]);
}

export function decisionRoutes(serve: Serve<SubmissionState>, context: ApiContext): void {
  const { db } = context.store;

  serve(api.overrideLevel, async ({ scope, query, body, request }) => {
    await addOverride(db, scope.submission.id, scope.personId, body, query.report);
    return viewSubmission(context, request, scope, query);
  });

  serve(api.getDecisions, ({ scope, query }) => viewDecisions(db, scope, query));

  serve(api.dismissFindings, async ({ scope, query, body, request }) => {
    await dismissFindings(db, scope, body, query.report);
    return viewSubmission(context, request, scope, query);
  });

  serve(api.restoreFindings, async ({ scope, params, query, request }) => {
    await restoreFindings(db, scope, params.dismissal);
    return viewSubmission(context, request, scope, query);
  });

  serve(api.getRecognition, ({ scope }) => readRecognition(db, scope.submission));

  serve(api.regrade, async ({ scope: { submission, assignment, personId }, query, body, request }) => {
    const tasks = Object.keys((await readRubric(db, assignment.packDigest)).tasks);
    const added = await addRun(db, submission.id, { hints: correctionIn(body, tasks, query.lang), actorId: personId });
    return acknowledge(context, request, { id: submission.id, added, statusEpoch: submission.statusEpoch });
  });

  serve(api.acceptGrade, async ({ scope, query, body, request }) => {
    refuseUnlessDone(await acceptGrade(db, scope.submission.id, scope.personId, { ...body, report: query.report }));
    return viewSubmission(context, request, scope, query);
  });

  serve(api.takeBackAcceptance, async ({ scope, query, request }) => {
    await takeBackAcceptance(db, scope.submission.id, scope.personId, query);
    return viewSubmission(context, request, scope, query);
  });

  serve(api.rerunOnGpu, async ({ scope, query, request }) => {
    refuseUnlessDone(await askForGpuRerun(db, scope.submission.id));
    return viewSubmission(context, request, scope, query);
  });

  serve(api.acceptGrades, ({ scope, body }) => acceptGrades(db, scope, body));

  serve(api.rerunManyOnGpu, ({ scope, body }) => askForGpuReruns(db, scope.assignment, body.submissions));
}
