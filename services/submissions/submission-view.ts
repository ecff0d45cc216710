import type { FastifyRequest } from 'fastify';
import { hasReport } from '../../core/course/attempts.ts';
import { rubricIds, rubricsOf } from '../../core/course/rules.ts';
import { isDue, isHiddenFromStudent, lateness } from '../../core/course/terms.ts';
import type { RubricId } from '../../core/grade/grade.ts';
import type { Lang } from '../../core/language.ts';
import { labels } from '../../core/messages/grade/labels.ts';
import { checkoutMessage } from '../../core/messages/service/checkout.ts';
import { brokenPackMessage } from '../../core/messages/service/packs.ts';
import { serviceMessages, staffNotices } from '../../core/messages/service/service.ts';
import { exceptionFrom, rulesOf, studentRulesOf } from '../courses/assignments/assignment-rules.ts';
import { acceptanceOf, finalityOf } from '../grades/finality.ts';
import type { ApiContext } from '../http/context.ts';
import { unknown } from '../http/errors.ts';
import { secondsSince, tenthOf } from '../http/retry-after.ts';
import { Serialised } from '../http/router.ts';
import type { SubmissionScope } from '../http/scope.ts';
import type { SubmissionView } from './contract.ts';
import { type Failure, isStudentsToFix } from './runs/failure.ts';
import type { SharedReads } from './shared-reads.ts';
import { type GradeState, gradeIn, gradesThatStand, type SubmissionState } from './submission-state.ts';

/**
 * A submission's view without the grade and study documents. Those never change under the same `gradeId` and
 * `studyStatus`, so the outline alone can serve as the ETag.
 */
export interface SubmissionOutline {
  view: Omit<SubmissionView, 'grade' | 'study'>;
  json: string;
  state: SubmissionState;
  /** Null if the caller may see no part of the grade. */
  grade: GradeState | null;
  /** The grade that each rubric is shown from. A student's two differ while a successor is held in one of them. */
  parts: Record<RubricId, GradeState> | null;
  lang: Lang;
}

/** Words a failure. The detail of a grader's fault describes the server, so students do not get it. */
function explain(failure: Failure, lang: Lang, withDetail: boolean): string {
  if (failure.code !== 'grader-fault') return checkoutMessage(failure, lang);
  const message = (failure.isInPack ? brokenPackMessage : serviceMessages[failure.code])[lang];
  return withDetail ? `${message} (${failure.detail})` : message;
}

function studyStatusOf(grade: GradeState | null, isHidden: boolean): SubmissionView['studyStatus'] {
  if (!grade?.study) return 'none';
  return isHidden ? 'withheld' : grade.study.status;
}

type Reader = Pick<SubmissionScope<SubmissionState>, 'submission' | 'role' | 'personId'>;
type ViewQuery = { lang?: Lang | undefined; report?: number | undefined };

export async function outlineSubmission(
  { condition }: ApiContext,
  reads: SharedReads,
  { submission: state, role, personId }: Reader,
  { lang = state.course.language, report }: ViewQuery,
): Promise<SubmissionOutline> {
  const { id, course, assignment, studentId, repoUrl, ref, receivedAt, run, status, failure, reportOnly } = state;
  const order = status === 'queued' ? await reads.queueOrder() : null;
  const queuePosition = order?.positionOf(run) ?? null;
  const awaitsGpu = state.awaitsGpu || (status === 'queued' && run.lane === 'gpu');
  const isStudent = role === 'student';
  const now = Date.now();
  const rules = rulesOf(assignment);
  const reader = state.authors.find((author) => author.id === (isStudent ? personId : studentId));
  const { code, profiling } = studentRulesOf(rules, reader?.exceptions.map(exceptionFrom) ?? []);

  const current = gradeIn(state, report);
  const parts = current && (isStudent ? gradesThatStand(state, current) : { code: current, profiling: current });
  const stored = parts?.profiling ?? null;
  const rubrics = rubricsOf(assignment);
  const unreleased = rubrics.filter((rubric) => {
    const part = parts?.[rubric];
    return isStudent && part && isHiddenFromStudent(rules[rubric], finalityOf(part, rubric, part.acceptances), now);
  });
  // A report-only submission uses no code attempt, so feedback on its code would be a way around the limit.
  const hidesCode = isStudent && stored !== null && reportOnly && code.terms.attempts !== null;
  const withheld = rubrics.filter((rubric) => unreleased.includes(rubric) || (rubric === 'code' && hidesCode));
  const shown = rubrics.filter((rubric) => !withheld.includes(rubric));
  const grade = shown.length > 0 ? stored : null;
  const acceptedIn = (rubric: RubricId) => {
    const row = parts && shown.includes(rubric) && acceptanceOf(parts[rubric], rubric, parts[rubric].acceptances);
    return row ? { by: row.by, at: row.at } : null;
  };
  const isOpen = (rubric: RubricId) =>
    parts && !acceptedIn(rubric) && (parts[rubric].provisional || finalityOf(parts[rubric], rubric, []).needsReview);
  const acceptance = shown.some(isOpen) ? null : (acceptedIn('profiling') ?? acceptedIn('code'));
  const hidesStudy = isStudent && (withheld.includes('code') || (rules.withholdStudy && !isDue(profiling.terms, now)));
  const reportIn = grade && shown.includes('profiling') ? (reader?.reportIn ?? null) : null;
  const codeIn = grade && shown.includes('code') && !reportOnly ? (reader?.codeIn ?? null) : null;
  const wasRefused = state.commit === null && isStudentsToFix(failure);

  const notices: (keyof typeof serviceMessages | false)[] = [
    acceptance !== null && 'accepted',
    !isStudent && Boolean(current?.codeHeld || current?.profilingHeld) && 'successor-held',
    awaitsGpu && 'awaits-gpu',
    condition().grader === 'unavailable' && (status === 'queued' || status === 'running') && 'grader-unavailable',
    status === 'superseded' && 'superseded',
    reportOnly && 'report-only',
    stored?.reportState === 'failed' && 'report-fault',
    codeIn !== null && codeIn !== id && 'code-elsewhere',
    reportIn !== null && reportIn !== id && 'report-elsewhere',
    reportIn === id && reader?.countingReport !== grade?.reportNumber && 'other-report-counts',
    wasRefused && 'not-fetched',
    wasRefused && state.reports.length > 0 && 'report-kept',
    ...unreleased.map((rubric) => `${rubric}-withheld` as const),
  ];
  const wordings = isStudent ? serviceMessages : { ...serviceMessages, ...staffNotices };
  const view: SubmissionOutline['view'] = {
    id,
    status,
    commit: state.commit,
    branch: state.branch,
    queuePosition,
    estimatedWaitSeconds: order?.secondsUntil(queuePosition ?? 0, run.lane) ?? null,
    assignment: {
      slug: assignment.slug,
      title: assignment.title,
      course: course.id,
      timeZone: course.timeZone,
      hasReport: assignment.hasReport,
    },
    authors: state.authors.map(({ id, login, name }) => ({ id, login, name })),
    repoUrl,
    uploadName: state.uploadName,
    ref,
    receivedAt,
    reportOnly,
    late: reportOnly ? { daysLate: 0, penaltyPercent: 0 } : lateness(code.terms, Date.parse(receivedAt)),
    run: run.number,
    hints: run.hints,
    stage: state.stage,
    reports: state.reports.map((each) => ({
      ...each,
      late: lateness(profiling.terms, Date.parse(each.receivedAt)),
    })),
    gradeId: grade?.id ?? null,
    gradedReport: grade && hasReport(grade.reportState) ? grade.reportNumber : null,
    withheld,
    acceptance,
    acceptances: { code: acceptedIn('code'), profiling: acceptedIn('profiling') },
    awaitsGpu,
    studyStatus: studyStatusOf(stored, hidesStudy),
    error: failure && explain(failure, lang, !isStudent),
    errorCode: failure?.code ?? null,
    notices: [
      ...(grade && shown.some((rubric) => parts?.[rubric].provisional) ? [labels.provisional[lang]] : []),
      ...notices.flatMap((key) => (key ? wordings[key][lang] : [])),
      ...state.skipped.map((problem) => checkoutMessage(problem, lang)),
    ],
  };
  return { view, json: JSON.stringify(view), state, grade, parts, lang };
}

/** Adds the cached grade and study to an outline. They are spliced in as bytes, so that neither is parsed again. */
export async function completeView(
  { documents }: SharedReads,
  outline: SubmissionOutline,
): Promise<Serialised<SubmissionView>> {
  const { view, json, grade, parts, lang } = outline;
  const only = rubricIds.find((rubric) => view.withheld.length > 0 && !view.withheld.includes(rubric)) ?? null;
  const pieces = [
    `${json.slice(0, -1)},"grade":`,
    grade && parts ? await documents.grade(parts, lang, only) : 'null',
    ',"study":',
    grade && view.studyStatus === 'done' ? await documents.study(grade) : 'null',
    '}',
  ];
  return new Serialised(Buffer.concat(pieces.map((part) => (typeof part === 'string' ? Buffer.from(part) : part))));
}

/** Reads and shows a submission afresh, for a request that has just changed it. */
export async function viewSubmission(
  context: ApiContext,
  { server: { reads } }: FastifyRequest,
  reader: Reader,
  query: ViewQuery,
): Promise<Serialised<SubmissionView>> {
  const submission = await reads.submission(reader.submission.id);
  if (!submission) throw unknown('submission');
  return completeView(reads, await outlineSubmission(context, reads, { ...reader, submission }, query));
}

/**
 * How long a client should wait before polling again, or null once nothing more will change. Without an estimate, each
 * position in the queue counts as one second.
 */
export function secondsToNextPoll({ view, state }: SubmissionOutline): number | null {
  const { status, estimatedWaitSeconds, queuePosition, studyStatus } = view;
  if (status === 'queued') return tenthOf(estimatedWaitSeconds ?? queuePosition ?? 0, 2, 60);
  // A build can wait long for the GPU, and the time that it has already waited is the only estimate.
  if (status === 'running') return tenthOf(state.waitingSince ? secondsSince(state.waitingSince) : 0, 2, 30);
  return studyStatus === 'queued' ? 10 : null;
}
