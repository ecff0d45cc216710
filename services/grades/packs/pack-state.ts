import { memoize } from 'es-toolkit';
import { z } from 'zod';
import { rubricIds } from '../../../core/course/rules.ts';
import type { Pack } from '../../../core/pack/pack.ts';
import { rulesOf } from '../../courses/assignments/assignment-rules.ts';
import { packText } from '../../courses/packs/pack-archives.ts';
import type { PackDigest } from '../../courses/stored-packs.ts';
import { needsRegrade, readPack } from '../../courses/stored-packs.ts';
import { revisionOf } from '../../http/revisions.ts';
import type { Database } from '../../storage/database.ts';
import type { Assignment, Prisma } from '../../storage/generated/client.ts';
import { readClass } from '../gradebook/gradebook.ts';
import { selectSubmissions } from '../gradebook/selection.ts';
import { previewRubric } from '../policy/rubric-preview.ts';
import type { PackPreview, PackView } from './contract.ts';

export const packRevision = ({ packDigest }: Assignment): string => revisionOf(packDigest);

const packFaultSchema = z.object({ isInPack: z.literal(true), detail: z.string() });

/** Where the last attempt counts, no other can come to count, and regrading them all would waste the GPU. */
async function submissionsThatMayCount(db: Database, assignment: Assignment): Promise<Prisma.SubmissionWhereInput> {
  const rules = rulesOf(assignment);
  const onlyLastCounts = rubricIds.every((id) => rules[id].counts === 'last');
  return onlyLastCounts ? { id: { in: await selectSubmissions(db, assignment) } } : { assignmentId: assignment.id };
}

export async function viewPack(db: Database, assignment: Assignment): Promise<PackView> {
  const pack = await readPack(db, assignment.packDigest);
  const lastRuns = await db.run.findMany({
    where: { submission: { ...(await submissionsThatMayCount(db, assignment)), source: { removedAt: null } } },
    orderBy: [{ submissionId: 'asc' }, { number: 'desc' }],
    distinct: 'submissionId',
    select: { submissionId: true, status: true, packDigest: true, failure: true },
  });
  const isOutdated = memoize((digest: PackDigest) => needsRegrade(db, digest, pack));
  const toRegrade: string[] = [];
  let fault: string | null = null;
  for (const { submissionId, status, packDigest, failure } of lastRuns) {
    const ownFault = packFaultSchema.safeParse(failure).data;
    if (status !== 'graded' && !ownFault) continue;
    if (await isOutdated(packDigest)) toRegrade.push(submissionId);
    else if (ownFault) fault = ownFault.detail;
  }
  return {
    revision: packRevision(assignment),
    isDefault: assignment.packDigest === null,
    rubric: pack.rubric,
    yaml: packText(pack),
    files: Object.keys(pack.files),
    toRegrade,
    fault,
  };
}

export async function previewPack(db: Database, assignment: Assignment, pack: Pack): Promise<PackPreview> {
  const rows = await readClass(db, assignment);
  const submissions = rows.flatMap(({ student, code: { counted, review } }) => {
    const attempt = counted ?? review;
    return attempt ? { id: attempt.submission, student } : [];
  });
  if (await needsRegrade(db, assignment.packDigest, pack)) {
    return { needsRegrade: true, submissions, students: rows.filter(({ total }) => total).length, movers: [] };
  }
  return { needsRegrade: false, submissions, ...(await previewRubric(db, assignment, pack.rubric)) };
}
