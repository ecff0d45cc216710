import { isAboutReport } from '../../../core/course/withhold.ts';
import { type FindingRef, findingRefSchema, isDismissable, isSameFinding } from '../../../core/grade/dismissal.ts';
import { type Finding, storedGrade } from '../../../core/grade/grade.ts';
import type { Lang } from '../../../core/language.ts';
import { updateAuthorStandings } from '../../grades/standings/update-standings.ts';
import { currentGrade, rescoreAfterDecision } from '../../grades/stored-grades.ts';
import { unknown } from '../../http/errors.ts';
import type { SubmissionScope } from '../../http/scope.ts';
import { type Database, lockSubmission, type Transaction } from '../../storage/database.ts';
import { Declined } from '../../storage/declined.ts';
import { storable } from '../../storage/storable.ts';

/** The findings of a submission's current grade with one report, in both languages. */
async function currentFindings(tx: Transaction, submissionId: string, report: number | undefined) {
  const grade = await currentGrade(tx, submissionId, report);
  if (!grade) throw new Declined('not-graded');
  const documents = await tx.grade.findUniqueOrThrow({ where: { id: grade.id }, select: { es: true, en: true } });
  const find = (ref: FindingRef, lang: Lang): Finding | undefined =>
    listed[lang].find((each) => isSameFinding(each, ref));
  const listed = { es: storedGrade(documents.es).findings, en: storedGrade(documents.en).findings };
  return { grade, find };
}

/** What the audit trail says of some findings. */
const detailOf = (findings: FindingRef[], report: number) => ({
  findings: findings.map(({ code, task, file, line, passage }) =>
    [code, task, file && `${file}:${line ?? 1}`, passage].filter(Boolean).join(' '),
  ),
  report,
});

/** Dismisses findings of the current grade, all of the code or all of the report, and scores again without them. */
export function dismissFindings(
  db: Database,
  { submission: { id: submissionId }, personId }: SubmissionScope,
  { findings, reason }: { findings: FindingRef[]; reason: string },
  report?: number,
): Promise<void> {
  return db.$transaction(async (tx) => {
    await lockSubmission(tx, submissionId);
    const { grade, find } = await currentFindings(tx, submissionId, report);
    const [first] = findings;
    if (!first || !findings.every((ref) => find(ref, 'en'))) throw new Declined('no-such-finding');
    if (!findings.every(isDismissable)) throw new Declined('not-dismissable');

    const { reportNumber } = grade;
    const rubric = isAboutReport(first) ? 'profiling' : 'code';
    const message = { es: find(first, 'es')?.message ?? first.code, en: find(first, 'en')?.message ?? first.code };
    await tx.dismissal.create({
      data: { ...storable({ findings, reason }), message, rubric, reportNumber, submissionId, authorId: personId },
    });
    await rescoreAfterDecision(tx, grade, rubric);

    // Scoring keeps the findings of a kernel that never ran, and a dismissal that changed nothing would mislead.
    const after = await currentFindings(tx, submissionId, reportNumber);
    if (findings.some((ref) => after.find(ref, 'en'))) throw new Declined('not-dismissable');
    const cause = { kind: 'finding-dismissed', actorId: personId, reason } as const;
    await updateAuthorStandings(tx, submissionId, cause, detailOf(findings, reportNumber));
  });
}

/** Takes a dismissal back, and scores again with its findings. */
export function restoreFindings(
  db: Database,
  { submission: { id: submissionId }, personId }: SubmissionScope,
  id: number,
): Promise<void> {
  return db.$transaction(async (tx) => {
    await lockSubmission(tx, submissionId);
    const dismissal = await tx.dismissal.findFirst({ where: { id, submissionId } });
    if (!dismissal) throw unknown('dismissal');
    const { rubric, reportNumber, findings } = dismissal;
    await tx.dismissal.delete({ where: { id } });
    const grade = await currentGrade(tx, submissionId, rubric === 'code' ? undefined : reportNumber);
    if (grade) await rescoreAfterDecision(tx, grade, rubric);
    const detail = detailOf(findingRefSchema.array().parse(findings), reportNumber);
    await updateAuthorStandings(tx, submissionId, { kind: 'finding-restored', actorId: personId }, detail);
  });
}
