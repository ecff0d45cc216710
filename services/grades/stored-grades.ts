import { type Evidence, evidenceSchema } from '../../core/evidence/evidence.ts';
import { type HandedInReport, reportSchema } from '../../core/evidence/report.ts';
import { type FindingRef, findingRefSchema } from '../../core/grade/dismissal.ts';
import type { Grade, RubricGrade, RubricId } from '../../core/grade/grade.ts';
import { type OverrideEntry, overrideSchema } from '../../core/grade/override.ts';
import { asksForReport } from '../../core/rubric/rubric-schema.ts';
import { score } from '../../core/scoring/score.ts';
import { currentPackOf, digestOf } from '../courses/assignments/assignment-rules.ts';
import { readRubric } from '../courses/stored-packs.ts';
import type { Transaction } from '../storage/database.ts';
import type { Grade as StoredGrade } from '../storage/generated/client.ts';
import type { ReportState } from '../storage/generated/enums.ts';
import { storable } from '../storage/storable.ts';
import { currentFirst, mustBeHeld } from './holds.ts';

export const withoutDocuments = { es: true, en: true } as const;
export type GradeHead = Omit<StoredGrade, 'es' | 'en'>;

/** A submission's grade with its newest report, or with the one given; null if it has none. */
export function currentGrade(tx: Transaction, submissionId: string, reportNumber?: number): Promise<GradeHead | null> {
  return tx.grade.findFirst({ where: { submissionId, reportNumber }, orderBy: currentFirst, omit: withoutDocuments });
}

/** The current grade with each of a submission's reports. */
export function currentGrades(tx: Transaction, submissionId: string): Promise<GradeHead[]> {
  return tx.grade.findMany({
    where: { submissionId },
    orderBy: currentFirst,
    distinct: 'reportNumber',
    omit: withoutDocuments,
  });
}

/** Names what a grade scores: one run's evidence with one report. `overdue` applies only when there is no report. */
export interface Scored {
  runId: number;
  reportNumber: number;
  overdue: boolean;
}

export const scoredIn = ({ runId, reportNumber, reportState }: GradeHead): Scored => ({
  runId,
  reportNumber,
  overdue: reportState === 'overdue',
});

function reportStateOf(
  read: { pages: number | null } | null,
  { hasFailed, overdue }: { hasFailed: boolean; overdue: boolean },
): ReportState {
  if (read) return read.pages === null ? 'unreadable' : 'read';
  if (hasFailed) return 'failed';
  return overdue ? 'overdue' : 'none';
}

export interface ScoringInputs {
  submissionId: string;
  assignmentId: number;
  evidence: Evidence;
  overrides: OverrideEntry[];
  dismissed: FindingRef[];
  report: HandedInReport;
  reportState: ReportState;
}

/** Selects the overrides or dismissals that bear on one report: those of the code, and that report's own. */
export const decisionsOn = (submissionId: string, reportNumber: number) => ({
  where: { submissionId, OR: [{ rubric: 'code' as const }, { reportNumber }] },
  orderBy: { id: 'asc' as const },
});

export async function readOverrides(
  tx: Transaction,
  submissionId: string,
  reportNumber: number,
): Promise<OverrideEntry[]> {
  const rows = await tx.override.findMany(decisionsOn(submissionId, reportNumber));
  return rows.map((row) => overrideSchema.parse({ ...row, task: row.task ?? undefined }));
}

/** Reads everything that a grade is scored from, except the rubric. */
export async function readScoringInputs(
  tx: Transaction,
  { runId, reportNumber, overdue }: Scored,
): Promise<ScoringInputs> {
  const { submissionId, submission, evidence, reportJobs } = await tx.run.findUniqueOrThrow({
    where: { id: runId },
    include: {
      evidence: true,
      reportJobs: { where: { reportNumber } },
      submission: { select: { assignmentId: true } },
    },
  });
  const dismissals = await tx.dismissal.findMany(decisionsOn(submissionId, reportNumber));
  const [reportJob] = reportJobs;
  const read = reportJob?.body ? reportSchema.parse(reportJob.body) : null;
  const hasFailed = typeof reportJob?.failure === 'string';
  const reportState = reportStateOf(read, { hasFailed, overdue });
  return {
    submissionId,
    assignmentId: submission.assignmentId,
    evidence: evidenceSchema.parse(evidence?.body),
    overrides: await readOverrides(tx, submissionId, reportNumber),
    dismissed: dismissals.flatMap(({ findings }) => findingRefSchema.array().parse(findings)),
    report: reportState === 'overdue' ? 'overdue' : read,
    reportState,
  };
}

type RubricPoints = Pick<RubricGrade, 'points' | 'pointsIfResolved' | 'needsReview'>;

/** An assignment with no report has no `profiling`, which then earns nothing and waits for nobody. */
export function rubricIn(grade: Grade, id: RubricId): RubricPoints {
  return grade.rubrics.find((each) => each.id === id) ?? { points: 0, pointsIfResolved: 0, needsReview: false };
}

/** Whether a level of a rubric is open until a person marks it by hand, or until the submission is regraded. */
export function isUnmarked({ rubrics, notes }: Grade, id: RubricId): boolean {
  const own = rubrics.find((each) => each.id === id);
  if (!own || own.basis === 'measurements') return false;
  const outdated = notes.filter(({ code }) => code === 'needs-regrade').flatMap(({ affects }) => affects);
  return own.criteria.some(
    ({ id: name, judges, level }) =>
      level === null && (judges === 'hand' || outdated.some(({ criterion }) => criterion === name)),
  );
}

/**
 * Scores stored evidence under the assignment's rubric and the reviewers' decisions. Both languages are stored, so
 * that an upgrade does not change what a student was told. The caller holds the submission's lock, and updates the
 * standings afterwards.
 */
export async function addGrade(tx: Transaction, scored: Scored): Promise<void> {
  const { submissionId, assignmentId, evidence, overrides, dismissed, report, reportState } = await readScoringInputs(
    tx,
    scored,
  );
  const packDigest = await currentPackOf(tx, assignmentId);
  const rubric = await readRubric(tx, packDigest);
  const rubricDigest = digestOf(rubric);
  const es = storable(score(evidence, rubric, overrides, 'es', report, dismissed));
  const en = storable(score(evidence, rubric, overrides, 'en', report, dismissed));
  const code = rubricIn(en, 'code');
  const profiling = rubricIn(en, 'profiling');

  if ((await tx.rubricVersion.count({ where: { digest: rubricDigest } })) === 0) {
    await tx.rubricVersion.createMany({ data: { digest: rubricDigest, body: rubric }, skipDuplicates: true });
  }
  const data = {
    submissionId,
    runId: scored.runId,
    reportNumber: scored.reportNumber,
    reportState,
    rubricDigest,
    packDigest,
    es,
    en,
    codePoints: code.points,
    codeIfResolved: code.pointsIfResolved,
    codeReview: code.needsReview,
    profilingPoints: profiling.points,
    profilingIfResolved: profiling.pointsIfResolved,
    profilingReview: profiling.needsReview,
    codeUnmarked: isUnmarked(en, 'code'),
    profilingUnmarked: isUnmarked(en, 'profiling'),
    provisional: en.provisional,
    findings: [...new Set(en.findings.map((finding) => finding.code))],
  };
  const codeHeld = await mustBeHeld(tx, assignmentId, data, 'code');
  const profilingHeld = asksForReport(rubric) && (await mustBeHeld(tx, assignmentId, data, 'profiling'));
  await tx.grade.createMany({ data: { ...data, codeHeld, profilingHeld } });
}

/** Scores again each grade that a decision in one rubric bears on. The code is part of the grade with every report. */
export async function rescoreAfterDecision(tx: Transaction, current: GradeHead, rubric: RubricId): Promise<void> {
  const affected = rubric === 'code' ? await currentGrades(tx, current.submissionId) : [current];
  for (const grade of affected) await addGrade(tx, scoredIn(grade));
}
