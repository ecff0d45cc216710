import type { StudentRules } from '../../../core/course/standing.ts';
import { supersededAmong } from '../../../core/course/superseding.ts';
import type { RubricId } from '../../../core/grade/grade.ts';
import { audit, type Cause, type Entry } from '../../courses/audit.ts';
import { unfinishedStatuses } from '../../queue/run-status.ts';
import { nextTurn } from '../../queue/turns.ts';
import type { Transaction } from '../../storage/database.ts';
import type { Assignment } from '../../storage/generated/client.ts';
import type { StoredHandIn } from '../hand-ins.ts';

/** The runs that may be superseded: first runs past their checkout. A regrade was asked for, so it is never skipped. */
const ungraded = { number: 1, status: { in: unfinishedStatuses }, step: { not: 'checkout' } } as const;
const waiting = { number: 1, status: 'queued', step: 'build', starts: 0 } as const;

/**
 * Gives the successor the older run's place in the queue, if that place is better. A job names its run by id, so
 * swapping the two rows' submissions does this without moving any job.
 */
async function tradePlaces(tx: Transaction, olderId: string, successorId: string): Promise<void> {
  const rows = await tx.$queryRaw<{ id: number; submissionId: string; seed: string }[]>`
    SELECT id, "submissionId"::text, seed FROM "Run"
    WHERE "submissionId" IN (${olderId}::uuid, ${successorId}::uuid)
      AND number = 1 AND status = 'queued' AND step = 'build' AND starts = 0
    ORDER BY turn, id FOR UPDATE`;
  const [ahead, behind] = rows;
  if (!ahead || !behind || ahead.submissionId !== olderId) return;
  // The swap goes through number 0, because a submission may not have two first runs even for a moment.
  await tx.run.updateMany({
    where: { id: ahead.id },
    data: { submissionId: successorId, seed: behind.seed, number: 0 },
  });
  await tx.run.updateMany({ where: { id: behind.id }, data: { submissionId: olderId, seed: ahead.seed } });
  await tx.run.updateMany({ where: { id: ahead.id }, data: { number: 1 } });
}

/** Marks a first run as superseded, which stops any worker that is busy with it. False if it was graded meanwhile. */
async function supersede(tx: Transaction, submissionId: string, successorId: string): Promise<boolean> {
  await tradePlaces(tx, submissionId, successorId);
  const data = { status: 'superseded', finishedAt: new Date(), stage: null, buildId: null } as const;
  return (await tx.run.updateMany({ where: { ...ungraded, submissionId }, data })).count > 0;
}

/**
 * Queues a superseded submission again. The run gets a new row, because the old row's job may still be queued at
 * another turn. The reconciler adds the new job.
 */
async function restore(tx: Transaction, { id: submissionId, studentId }: StoredHandIn): Promise<void> {
  const { seed } = await tx.run.delete({ where: { submissionId_number: { submissionId, number: 1 } } });
  await tx.run.createMany({ data: { ...waiting, submissionId, seed, turn: await nextTurn(tx, studentId) } });
}

/**
 * Supersedes the ungraded submissions that would count for none of their authors, and restores the superseded ones that
 * now would. Returns the ids of both. `handIns` has every submission of each of these people, who are locked.
 */
export async function reviseSuperseded(
  tx: Transaction,
  assignment: Assignment,
  handIns: Map<number, StoredHandIn[]>,
  {
    studentRulesFor,
    cause,
  }: { studentRulesFor(personId: number): Record<RubricId, StudentRules> | null; cause: Cause },
): Promise<string[]> {
  const isOpen = ({ awaitsFirstGrade, progress }: StoredHandIn) => awaitsFirstGrade || progress === 'superseded';
  const open = new Set([...handIns.values()].flat().filter(isOpen));
  const displaced = new Map<number, Map<string, string>>();
  for (const [personId, own] of handIns) {
    const studentRules = own.some(isOpen) && studentRulesFor(personId);
    if (studentRules) displaced.set(personId, supersededAmong(own, studentRules, Date.now()));
  }

  const entries: (Entry & { submissionId: string })[] = [];
  for (const handIn of open) {
    const { id, studentId, authors, progress } = handIn;
    // Some of this submission's authors are not part of the update, so it is left as it is.
    if (!authors.every((author) => displaced.has(author))) continue;
    const countsForNobody = authors.every((author) => displaced.get(author)?.has(id));
    const successor = countsForNobody ? displaced.get(studentId)?.get(id) : undefined;
    const note = (kind: Entry['kind'], detail: object) =>
      entries.push(
        ...authors.map((each) => ({ kind, actorId: cause.actorId, submissionId: id, studentId: each, detail })),
      );
    if (successor && progress !== 'superseded') {
      if (await supersede(tx, id, successor)) note('superseded', { replacedBy: successor });
    } else if (!successor && progress === 'superseded') {
      await restore(tx, handIn);
      note('restored', { cause: cause.kind });
    }
  }
  await audit(tx, assignment, entries);
  return [...new Set(entries.map(({ submissionId }) => submissionId))];
}
