import type { Lang } from '../../../core/language.ts';
import { contentsOf, refuseProblems } from '../../csv/csv-upload.ts';
import { refuseIfStale, revisionOf } from '../../http/revisions.ts';
import type { CourseScope } from '../../http/scope.ts';
import type { Database, Transaction } from '../../storage/database.ts';
import { lockCourse } from '../lock-course.ts';
import type { RosterForm, RosterImport } from './contract.ts';
import type { Account } from './match-rows.ts';
import { readMembers, saveMembers } from './members.ts';
import { readRoster } from './read-roster.ts';

/** Only the courses that the importer teaches are trusted, because any instructor can type any email into a roster. */
function studentsTaughtElsewhere(db: Database, { course, personId }: CourseScope): Promise<Account[]> {
  return db.$queryRaw`
    SELECT p."externalId" AS login, e.name, e.email FROM "Enrolment" e JOIN "Person" p ON p.id = e."personId"
    WHERE e.role = 'student' AND e."courseId" <> ${course.id} AND (
      (SELECT admin FROM "Person" WHERE id = ${personId})
      OR e."courseId" IN (SELECT "courseId" FROM "Enrolment" WHERE "personId" = ${personId} AND role = 'instructor'))`;
}

/** Previews a roster file, or with `apply` imports all of it. */
export async function importRoster(
  db: Database,
  scope: CourseScope,
  form: RosterForm,
  lang: Lang,
): Promise<RosterImport> {
  const courseId = scope.course.id;
  const contents = await contentsOf(form, lang);
  const accounts = await studentsTaughtElsewhere(db, scope);
  async function preview(tx: Transaction): Promise<RosterImport> {
    const read = readRoster(contents, await readMembers(tx, courseId), { ...form, lang, accounts });
    return { ...read, revision: revisionOf(read.rows), applied: form.apply };
  }
  if (!form.apply) return preview(db);

  return db.$transaction(async (tx) => {
    await lockCourse(tx, courseId);
    const result = await preview(tx);
    refuseProblems(result, lang);
    refuseIfStale(form.revision, result.revision);
    const changes = result.rows.filter(({ action }) => action !== 'unchanged');
    await saveMembers(tx, courseId, changes);
    return result;
  });
}
