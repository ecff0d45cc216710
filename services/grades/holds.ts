import { hasReport } from '../../core/course/attempts.ts';
import { waitsForPerson } from '../../core/course/terms.ts';
import type { RubricId } from '../../core/grade/grade.ts';
import { standingSchema } from '../../core/grade/standing-schema.ts';
import { rulesOf } from '../courses/assignments/assignment-rules.ts';
import type { Transaction } from '../storage/database.ts';
import type { Grade, Prisma } from '../storage/generated/client.ts';
import { finalityOf, type GradeFlags } from './finality.ts';

type Compared = GradeFlags & Pick<Grade, 'submissionId' | 'rubricDigest' | 'codePoints' | 'profilingPoints'>;

export const currentFirst: Prisma.GradeOrderByWithRelationInput[] = [
  { reportNumber: 'desc' },
  { runId: 'desc' },
  { id: 'desc' },
];

/** The newest grade that is not held in a rubric. The code has one grade whichever report it is scored with. */
export function gradeThatStands(
  tx: Transaction,
  { submissionId, reportNumber }: Compared,
  rubric: RubricId,
): Promise<Omit<Grade, 'es' | 'en'> | null> {
  const where = rubric === 'code' ? { codeHeld: false } : { profilingHeld: false, reportNumber };
  return tx.grade.findFirst({ where: { submissionId, ...where }, orderBy: currentFirst, omit: { es: true, en: true } });
}

/** Whether an attempt's points decide a released grade: it counts, or it competes to be the best. */
async function decidesReleasedGrade(tx: Transaction, assignmentId: number, grade: Compared, rubric: RubricId) {
  const { submissionId, reportNumber } = grade;
  const rows = await tx.standing.findMany({
    where: { assignmentId, rubric, person: { authorships: { some: { submissionId } } } },
  });
  return rows.some(({ body }) => {
    const { state, counted } = standingSchema.parse(body);
    if (state !== 'released' || !counted) return false;
    const counts = counted.submission === submissionId && (rubric === 'code' || counted.report === reportNumber);
    return counts || counted.by === 'best';
  });
}

/**
 * Whether a new grade has to wait for an instructor in one rubric. It does when another run or another rubric would
 * change a released grade's points, or send it back to review. An override alone is already a person's decision.
 */
export async function mustBeHeld(
  tx: Transaction,
  assignmentId: number,
  next: Compared,
  rubric: RubricId,
): Promise<boolean> {
  const standing = await gradeThatStands(tx, next, rubric);
  if (!standing || (standing.runId === next.runId && standing.rubricDigest === next.rubricDigest)) return false;
  const lacksReport = !hasReport(standing.reportState) && !hasReport(next.reportState);
  // A report that never came becomes overdue by the clock, which waits for nobody.
  if (rubric === 'profiling' && lacksReport && standing.reportState !== next.reportState) return false;

  if (standing[`${rubric}Points`] === next[`${rubric}Points`]) {
    const acceptances = await tx.acceptance.findMany({ where: { runId: next.runId } });
    const assignment = await tx.assignment.findUniqueOrThrow({
      where: { id: assignmentId },
      select: { rules: true, hasReport: true },
    });
    if (!waitsForPerson(rulesOf(assignment)[rubric], finalityOf(next, rubric, acceptances))) return false;
  }
  return decidesReleasedGrade(tx, assignmentId, next, rubric);
}
