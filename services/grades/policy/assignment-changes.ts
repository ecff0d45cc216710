import { isDeepStrictEqual } from 'node:util';
import type { Rules } from '../../../core/course/rules.ts';
import type { Pack } from '../../../core/pack/pack.ts';
import { currentPackOf, digestOf, rulesOf } from '../../courses/assignments/assignment-rules.ts';
import { assignmentRevision } from '../../courses/assignments/assignments.ts';
import { audit } from '../../courses/audit.ts';
import { lockCourse } from '../../courses/lock-course.ts';
import type { PackDigest } from '../../courses/stored-packs.ts';
import { packColumns, readRubric } from '../../courses/stored-packs.ts';
import { refuseIfStale } from '../../http/revisions.ts';
import type { Database } from '../../storage/database.ts';
import { Declined } from '../../storage/declined.ts';
import type { Assignment, Batch } from '../../storage/generated/client.ts';
import { storable } from '../../storage/storable.ts';
import { addBatch } from '../batches/batches.ts';
import { markStandingsStale, updateStandingsInGroups } from '../standings/update-standings.ts';

/** Stores an assignment's title and rules. Every student's standing is up to date by the time this returns. */
export async function changeRules(
  db: Database,
  { id, courseId }: Assignment,
  data: { title: string; rules: Rules },
  { actorId, revision }: { actorId: number; revision?: string | undefined },
): Promise<Assignment> {
  const cause = { kind: 'rules-changed', actorId } as const;
  const { after, isChange } = await db.$transaction(async (tx) => {
    await lockCourse(tx, courseId);
    const before = await tx.assignment.findUniqueOrThrow({ where: { id }, include: { course: true } });
    refuseIfStale(revision, assignmentRevision(before, before.course.timeZone));
    const detail = { before: rulesOf(before), after: data.rules };
    const isChange = !isDeepStrictEqual(detail.before, detail.after);
    if (isChange) {
      await audit(tx, before, [{ ...cause, detail }]);
      await markStandingsStale(tx, id);
    }
    const after = await tx.assignment.update({ where: { id }, data: storable(data) });
    return { after, isChange };
  });
  const people = isChange ? await db.standing.groupBy({ by: 'personId', where: { assignmentId: id } }) : [];
  const personIds = people.map(({ personId }) => personId);
  await updateStandingsInGroups(db, id, personIds, cause);
  return after;
}

interface PackChange {
  actorId: number;
  reason?: string | undefined;
  /** The version that the new pack was made from. If another has replaced it meanwhile, nothing is saved. */
  madeFrom: PackDigest;
}

/** Stores a pack, which new runs and grades follow at once. Returns the batch that will rescore the existing grades. */
export function changePack(
  db: Database,
  assignment: Assignment,
  pack: Pack,
  { madeFrom, ...by }: PackChange,
): Promise<Batch> {
  const { id } = assignment;
  return db.$transaction(async (tx) => {
    await lockCourse(tx, assignment.courseId);
    if ((await currentPackOf(tx, id)) !== madeFrom) throw new Declined('changed-meanwhile');
    const data = await packColumns(tx, pack);
    await tx.assignment.update({ where: { id }, data });
    if (data.hasReport !== assignment.hasReport) await markStandingsStale(tx, id);
    const detail = { before: digestOf(await readRubric(tx, madeFrom)), after: digestOf(pack.rubric) };
    await audit(tx, assignment, [{ ...by, kind: 'rubric-changed', detail }]);
    const submissions = await tx.submission.findMany({ where: { assignmentId: id }, select: { id: true } });
    const submissionIds = submissions.map((each) => each.id);
    return addBatch(tx, { ...by, assignmentId: id, kind: 'rescore' }, submissionIds);
  });
}
