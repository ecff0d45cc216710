import { rubricIds } from '../../../core/course/rules.ts';
import { otherShare } from '../../../core/course/total.ts';
import { evidenceSchema } from '../../../core/evidence/evidence.ts';
import type { Counted } from '../../../core/grade/standing-schema.ts';
import type { Lang } from '../../../core/language.ts';
import { rubricOf } from '../../courses/assignments/assignment-rules.ts';
import { viewAssignment } from '../../courses/assignments/assignments.ts';
import type { AssignmentScope } from '../../http/scope.ts';
import type { Database } from '../../storage/database.ts';
import { readGradeDocument } from '../grade-documents.ts';
import { withoutDocuments } from '../stored-grades.ts';
import { aboutWorkOf, readRequests } from '../stored-requests.ts';
import { viewStudent } from '../students/student-view.ts';
import { readAuditEvents } from './audit-trail.ts';
import type { GradeRecord } from './contract.ts';

/** The commit, report, run and evidence that a counted grade was scored from. */
async function readOrigin(db: Database, { gradeId, basis, report: number }: Counted) {
  const { submission, run, rubricDigest, packDigest, createdAt } = await db.grade.findUniqueOrThrow({
    where: { id: gradeId },
    omit: withoutDocuments,
    include: { submission: { include: { reports: { where: { number } } } }, run: { include: { evidence: true } } },
  });
  const report = basis === 'report' ? submission.reports[0] : undefined;
  return {
    submission: submission.id,
    repoUrl: submission.repoUrl,
    commit: submission.commit,
    report: report ? { number, name: report.name, sha256: report.digest } : null,
    run: run.number,
    scoredAt: createdAt.toISOString(),
    graderVersion: run.evidence?.graderVersion ?? '',
    rubricDigest,
    packDigest,
    evidence: evidenceSchema.parse(run.evidence?.body),
  };
}

/** Everything that an appeal needs to know about one student's grade. */
export async function readGradeRecord(
  db: Database,
  scope: AssignmentScope,
  personId: number,
  lang: Lang,
): Promise<GradeRecord> {
  const { assignment } = scope;
  const student = await viewStudent(db, scope, personId);
  const rubric = await rubricOf(db, assignment.id);
  const grounds: GradeRecord['grounds'] = [];
  for (const id of rubricIds) {
    const { counted } = student[id].standing;
    if (!counted) continue;
    const grade = await readGradeDocument(db, counted.gradeId, lang);
    grounds.push({ rubric: id, share: rubric[id].share, ...(await readOrigin(db, counted)), grade });
  }
  return {
    issuedAt: new Date().toISOString(),
    assignment: viewAssignment(scope),
    standing: student,
    courseShare: rubric.courseShare,
    otherShare: otherShare(rubric),
    grounds,
    requests: await readRequests(db, assignment, aboutWorkOf(personId)),
    events: await readAuditEvents(db, assignment, {
      where: { OR: [{ studentId: personId }, { studentId: null }] },
      orderBy: { id: 'asc' },
    }),
  };
}
