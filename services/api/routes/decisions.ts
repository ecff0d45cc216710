import { declineMessages } from '../../../core/messages/service/service.ts';
import { type Accepting, acceptGrade } from '../../store/acceptances.ts';
import { askForGpuRerun } from '../../store/gpu-reruns.ts';
import { addOverride } from '../../store/overrides.ts';
import { addRun } from '../../store/regrades.ts';
import { acknowledge } from '../accept.ts';
import type { AssignmentScope } from '../access.ts';
import type { ApiContext } from '../context.ts';
import * as api from '../contract/decisions.ts';
import { Refusal } from '../errors.ts';
import { correctionIn } from '../regrade-body.ts';
import { checkListed, classStandings, selectSubmissions } from '../selection.ts';
import type { Serve } from '../serve-route.ts';
import { viewSubmission } from '../submission-view.ts';

type Result = 'done' | api.SkipReason;

const refusals: Record<api.SkipReason, string> = {
  'not-graded': declineMessages['not-graded'].en,
  'files-removed': declineMessages['files-removed'].en,
  'already-final': 'This grade is not provisional and needs no review.',
  'not-provisional': 'This grade already comes from a GPU.',
  'grade-changed': 'The grade has changed since you loaded it. Look at the new one first.',
};

function refuseUnlessDone(result: Result): void {
  if (result !== 'done') throw new Refusal(409, result, refusals[result]);
}

async function applyToEach<Item extends { id: string }>(
  items: Item[],
  apply: (item: Item) => Promise<Result>,
): Promise<api.Outcome> {
  const results = new Map<string, Result>();
  for (const item of items) {
    const result = await apply(item);
    if (results.get(item.id) !== 'done') results.set(item.id, result);
  }
  return {
    applied: [...results].flatMap(([id, result]) => (result === 'done' ? id : [])),
    skipped: [...results].flatMap(([id, reason]) => (reason === 'done' ? [] : { id, reason })),
  };
}

export function decisionRoutes(serve: Serve, context: ApiContext): void {
  const { db } = context.store;

  /** An unread report's points are not a judgement, so accepting one takes a request of its own. */
  async function acceptableInBulk({ assignment }: AssignmentScope, only: Accepting['rubric']) {
    const standings = await classStandings(db, assignment, only && [only]);
    return standings.flatMap(({ review, rubric }) =>
      review && review.reason !== 'unreadable-report' && review.reason !== 'grader-fault'
        ? { id: review.submission, rubric, report: rubric === 'profiling' ? review.report : undefined }
        : [],
    );
  }

  serve(api.overrideLevel, async ({ scope, query, body, request }) => {
    await addOverride(db, scope.submission.id, scope.personId, body, query.report);
    return viewSubmission(context, request, scope, query);
  });

  serve(api.regrade, async ({ scope: { submission, personId }, query, body, request }) => {
    const added = await addRun(db, submission.id, { hints: correctionIn(body, query.lang), actorId: personId });
    return acknowledge(context, request, { id: submission.id, added });
  });

  serve(api.acceptGrade, async ({ scope, query, body, request }) => {
    refuseUnlessDone(await acceptGrade(db, scope.submission.id, scope.personId, { ...body, report: query.report }));
    return viewSubmission(context, request, scope, query);
  });

  serve(api.rerunOnGpu, async ({ scope, query, request }) => {
    refuseUnlessDone(await askForGpuRerun(db, scope.submission.id));
    return viewSubmission(context, request, scope, query);
  });

  serve(api.acceptGrades, async ({ scope, body: { submissions, rubric } }) => {
    const items: (Accepting & { id: string })[] = submissions
      ? (await checkListed(db, scope.assignment, submissions)).map((id) => ({ id, rubric }))
      : await acceptableInBulk(scope, rubric);
    return applyToEach(items, ({ id, ...accepting }) => acceptGrade(db, id, scope.personId, accepting));
  });

  serve(api.rerunManyOnGpu, async ({ scope, body }) => {
    const ids = await selectSubmissions(db, scope.assignment, body.submissions);
    return applyToEach(
      ids.map((id) => ({ id })),
      ({ id }) => askForGpuRerun(db, id),
    );
  });
}
