import type { Lang } from '../../../core/language.ts';
import { audit } from '../../courses/audit.ts';
import { contentsOf, refuseProblems } from '../../csv/csv-upload.ts';
import { refuseIfStale, revisionOf } from '../../http/revisions.ts';
import type { AssignmentScope } from '../../http/scope.ts';
import { type Database, lockPeople, type Transaction } from '../../storage/database.ts';
import type { Assignment } from '../../storage/generated/client.ts';
import { updateStandings } from '../standings/update-standings.ts';
import type { MarksForm, MarksImport } from './contract.ts';
import { readClass } from './gradebook.ts';
import { readMarks } from './read-marks.ts';

async function storedMarks(tx: Transaction, assignmentId: number): Promise<Map<number, number>> {
  const rows = await tx.otherMark.findMany({ where: { assignmentId } });
  return new Map(rows.map(({ personId, points }) => [personId, points]));
}

/**
 * Sets each person's mark for the part that is assessed elsewhere, in one transaction. Null clears a mark.
 * `checkUnchanged` runs once the people are locked, so of two saves from one revision only the first passes it.
 */
export function setOtherMarks(
  db: Database,
  assignment: Assignment,
  marks: Map<number, number | null>,
  by: { actorId: number; reason?: string | undefined },
  checkUnchanged?: (tx: Transaction) => Promise<void>,
): Promise<void> {
  const assignmentId = assignment.id;
  const cause = { ...by, kind: 'other-mark' } as const;
  return db.$transaction(async (tx) => {
    await lockPeople(tx, [...marks.keys()]);
    await checkUnchanged?.(tx);
    const stored = await storedMarks(tx, assignmentId);
    const changed = [...marks].filter(([personId, points]) => (stored.get(personId) ?? null) !== points);
    const people = changed.map(([personId]) => personId);
    await tx.otherMark.deleteMany({ where: { assignmentId, personId: { in: people } } });
    await tx.otherMark.createMany({
      data: changed.flatMap(([personId, points]) => (points === null ? [] : { assignmentId, personId, points })),
    });
    const entries = changed.map(([studentId, after]) => ({
      ...cause,
      studentId,
      detail: { before: stored.get(studentId) ?? null, after },
    }));
    await audit(tx, assignment, entries);
    await updateStandings(tx, assignmentId, people, cause);
  });
}

const revisionOfMarks = (rows: MarksImport['rows']): string =>
  revisionOf(rows.map(({ student, before, after }) => [student.id, before, after]));

/** Previews a file of marks, or with `apply` imports all of it. */
export async function importOtherMarks(
  db: Database,
  { assignment, personId }: AssignmentScope,
  form: MarksForm,
  lang: Lang,
): Promise<MarksImport> {
  const preview = readMarks(await contentsOf(form, lang), await readClass(db, assignment), { ...form, lang });
  async function checkUnchanged(tx: Transaction): Promise<void> {
    const stored = await storedMarks(tx, assignment.id);
    const rows = preview.rows.map((row) => ({ ...row, before: stored.get(row.student.id) ?? null }));
    refuseIfStale(form.revision, revisionOfMarks(rows));
  }
  if (form.apply) {
    refuseProblems(preview, lang);
    const marks = new Map(preview.rows.map(({ student, after }) => [student.id, after]));
    await setOtherMarks(db, assignment, marks, { actorId: personId, reason: form.file.name }, checkUnchanged);
  }
  return { ...preview, revision: revisionOfMarks(preview.rows), applied: form.apply };
}
