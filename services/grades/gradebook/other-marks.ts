import type { Lang } from '../../../core/language.ts';
import { audit } from '../../courses/audit.ts';
import { refuseProblems, textOfCsv } from '../../csv/csv-upload.ts';
import type { CsvForm } from '../../csv/schemas.ts';
import type { AssignmentScope } from '../../http/scope.ts';
import type { AssignmentHead } from '../../storage/database.ts';
import { type Database, lockPeople } from '../../storage/database.ts';
import { updateStandings } from '../standings/update-standings.ts';
import type { MarksImport } from './contract.ts';
import { readClass } from './gradebook.ts';
import type { MarksOptions } from './read-marks.ts';
import { readMarks } from './read-marks.ts';

/** Sets each person's mark for the part that is assessed elsewhere, in one transaction. Null clears a mark. */
export function setOtherMarks(
  db: Database,
  assignment: AssignmentHead,
  marks: Map<number, number | null>,
  by: { actorId: number; reason?: string | undefined },
): Promise<void> {
  const assignmentId = assignment.id;
  const cause = { ...by, kind: 'other-mark' } as const;
  return db.$transaction(async (tx) => {
    await lockPeople(tx, [...marks.keys()]);
    const stored = new Map(
      (await tx.otherMark.findMany({ where: { assignmentId } })).map((row) => [row.personId, row.points]),
    );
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

/** Previews a file of marks, or with `apply` imports all of it. */
export async function importOtherMarks(
  db: Database,
  { assignment, personId }: AssignmentScope,
  form: CsvForm & Omit<MarksOptions, 'lang'>,
  lang: Lang,
): Promise<MarksImport> {
  const text = await textOfCsv(form, lang);
  const preview = readMarks(text, await readClass(db, assignment), { ...form, lang });
  if (form.apply) {
    refuseProblems(preview, lang);
    const marks = new Map(preview.rows.map(({ student, after }) => [student.id, after]));
    await setOtherMarks(db, assignment, marks, { actorId: personId, reason: form.file.name });
  }
  return { ...preview, applied: form.apply };
}
