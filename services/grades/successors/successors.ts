import type { RubricId } from '../../../core/grade/grade.ts';
import { namesIn } from '../../courses/names.ts';
import type { AssignmentScope } from '../../http/scope.ts';
import { type Database, lockSubmission, type Transaction } from '../../storage/database.ts';
import type { Assignment } from '../../storage/generated/client.ts';
import { acceptanceKeyOf, finalityOf } from '../finality.ts';
import { gradeThatStands } from '../holds.ts';
import { updateAuthorStandings } from '../standings/update-standings.ts';
import { currentGrades, type GradeHead } from '../stored-grades.ts';
import type { SeenSuccessor, Successor } from './contract.ts';

/** A submission's current grades that are held: at most one for the code, and one for each report. */
async function heldIn(tx: Transaction, submissionId: string): Promise<{ grade: GradeHead; rubric: RubricId }[]> {
  const grades = await currentGrades(tx, submissionId);
  const code = grades.slice(0, 1).filter(({ codeHeld }) => codeHeld);
  const reports = grades.filter(({ profilingHeld }) => profilingHeld);
  return [
    ...code.map((grade) => ({ grade, rubric: 'code' as const })),
    ...reports.map((grade) => ({ grade, rubric: 'profiling' as const })),
  ];
}

export async function listSuccessors(db: Database, assignment: Assignment): Promise<Successor[]> {
  const submissions = await db.submission.findMany({
    where: { assignmentId: assignment.id, grades: { some: { OR: [{ codeHeld: true }, { profilingHeld: true }] } } },
    select: { id: true, authors: true },
    orderBy: { id: 'asc' },
  });
  const people = submissions.flatMap(({ authors }) => authors.map(({ personId }) => personId));
  const named = await namesIn(db, assignment.courseId, people);
  const successors: Successor[] = [];
  for (const { id, authors } of submissions) {
    for (const { grade, rubric } of await heldIn(db, id)) {
      const standing = (await gradeThatStands(db, grade, rubric)) ?? grade;
      const { provisional, needsReview } = finalityOf(grade, rubric, []);
      successors.push({
        gradeId: grade.id,
        rubric,
        submission: id,
        report: grade.reportNumber,
        students: authors.map(({ personId }) => named(personId)),
        before: standing[`${rubric}Points`],
        after: grade[`${rubric}Points`],
        provisional,
        needsReview,
      });
    }
  }
  return successors;
}

/** Releases one successor. False if it is no longer the grade that waits, because the instructor has not seen that. */
async function release(
  tx: Transaction,
  { assignment, personId }: AssignmentScope,
  seen: SeenSuccessor,
): Promise<boolean> {
  const { gradeId, rubric } = seen;
  const found = await tx.grade.findFirst({
    where: { id: gradeId, submission: { assignmentId: assignment.id } },
    select: { submissionId: true },
  });
  if (!found) return false;
  const { submissionId } = found;
  await lockSubmission(tx, submissionId);
  const grade = (await heldIn(tx, submissionId)).find(
    (each) => each.grade.id === gradeId && each.rubric === rubric,
  )?.grade;
  if (!grade) return false;

  const { reportNumber } = grade;
  if (rubric === 'code') await tx.grade.updateMany({ where: { submissionId }, data: { codeHeld: false } });
  else await tx.grade.updateMany({ where: { submissionId, reportNumber }, data: { profilingHeld: false } });
  const { provisional, needsReview } = finalityOf(grade, rubric, []);
  if (provisional || needsReview) {
    const data = { ...acceptanceKeyOf(grade, rubric), authorId: personId };
    await tx.acceptance.createMany({ data, skipDuplicates: true });
  }
  const cause = { kind: 'successor-released', actorId: personId } as const;
  await updateAuthorStandings(tx, submissionId, cause, { rubric, report: reportNumber });
  return true;
}

export async function releaseSuccessors(
  db: Database,
  scope: AssignmentScope,
  successors: SeenSuccessor[],
): Promise<{ released: number; skipped: number }> {
  let released = 0;
  for (const seen of successors) if (await db.$transaction((tx) => release(tx, scope, seen))) released += 1;
  return { released, skipped: successors.length - released };
}
