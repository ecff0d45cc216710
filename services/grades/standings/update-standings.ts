import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { rubricIds } from '../../../core/course/rules.ts';
import { nextChange, standingsOf, wronglyScoredOverdue } from '../../../core/course/standing.ts';
import type { Terms } from '../../../core/course/terms.ts';
import { exceptionFrom, exceptionsOf, rulesOf, studentRulesOf } from '../../courses/assignments/assignment-rules.ts';
import { audit, type Cause } from '../../courses/audit.ts';
import type { Database, Transaction } from '../../storage/database.ts';
import type { Assignment } from '../../storage/generated/client.ts';
import { Prisma } from '../../storage/generated/client.ts';
import { type JsonQuery, queryTogether, rowsOf } from '../../storage/json-queries.ts';
import { idsIn } from '../../storage/prepared.ts';
import type { StoredHandIn } from '../hand-ins.ts';
import { byAuthor, handInsOf, readHandIns } from '../hand-ins.ts';
import { addGrade, currentGrade } from '../stored-grades.ts';
import { noStandings, type Standings } from '../stored-standings.ts';
import { type GradeChange, gradesMayHaveChanged } from './grade-changes.ts';
import { reviseSuperseded } from './superseding.ts';

/** How many students are updated in one transaction. It is small because each may need every submission rescored. */
const groupSize = 20;

/** Locks these people and whoever shares a submission with one of them, as `lockPeople` does, and returns them all. */
async function lockWithCoauthors(tx: Transaction, assignmentId: number, personIds: number[]): Promise<number[]> {
  const rows = await tx.$queryRaw<{ id: number }[]>`/* prepared */
    SELECT id FROM "Person" WHERE id = ANY(${idsIn(personIds)} || ARRAY(
      SELECT other."personId" FROM "Authorship" own
      JOIN "Authorship" other ON other."submissionId" = own."submissionId" AND other."personId" <> own."personId"
      JOIN "Submission" s ON s.id = own."submissionId" AND s."assignmentId" = ${assignmentId}
      WHERE own."personId" = ANY(${idsIn(personIds)})))
    ORDER BY id FOR NO KEY UPDATE`;
  return rows.map(({ id }) => id);
}

interface AssignmentState extends Assignment {
  stored: Record<number, Partial<Standings>>;
  isLinked: boolean;
}

const assignmentStateOf = (assignmentId: number, personIds: number[]): JsonQuery<AssignmentState[]> =>
  rowsOf(Prisma.sql`
    SELECT id, "courseId", slug, title, rules, "packDigest", "hasReport", draft, archived, deleted,
      EXISTS (SELECT FROM "Link" WHERE "assignmentId" = a.id) AS "isLinked",
      (SELECT coalesce(json_object_agg(person, (
          SELECT json_object_agg(rubric, body) FROM "Standing" WHERE "assignmentId" = a.id AND "personId" = person
        )), '{}') FROM unnest(${idsIn(personIds)}) person) AS stored
    FROM "Assignment" a WHERE id = ${assignmentId}`);

/** Rescores a student's submissions whose missing report has become overdue, or no longer is. False if there are none. */
async function rescoreOverdue(
  tx: Transaction,
  personId: number,
  handIns: StoredHandIn[],
  terms: Terms,
  now: number,
): Promise<boolean> {
  const { ids, overdue } = wronglyScoredOverdue(handIns, terms, now);
  // A team's submission follows the deadline of the member who handed it in.
  const toRescore = handIns.filter(({ id, studentId }) => studentId === personId && ids.includes(id));
  for (const { id } of toRescore) {
    const grade = await currentGrade(tx, id, 0);
    if (grade) await addGrade(tx, { runId: grade.runId, reportNumber: 0, overdue });
  }
  return toRescore.length > 0;
}

async function storeStandings(
  tx: Transaction,
  assignmentId: number,
  rows: (GradeChange & { recheckAt: number | null })[],
): Promise<void> {
  await tx.$executeRaw`/* prepared */
    INSERT INTO "Standing" ("assignmentId", "personId", rubric, body, "recheckAt")
    SELECT ${assignmentId}::int, "personId", rubric::"RubricId", after, to_timestamp("recheckAt" / 1000) AT TIME ZONE 'UTC'
    FROM json_to_recordset(${JSON.stringify(rows)}::text::json)
      AS given("personId" int, rubric text, after jsonb, "recheckAt" float8)
    ON CONFLICT ("assignmentId", "personId", rubric) DO UPDATE SET body = excluded.body, "recheckAt" = excluded."recheckAt"`;
}

/**
 * Recomputes and stores these people's standings. On the way it supersedes or restores submissions, and rescores those
 * whose report has become overdue. Any change that can affect a grade must call this in the same transaction.
 */
export async function updateStandings(
  tx: Transaction,
  assignmentId: number,
  people: number[],
  cause: Cause,
): Promise<void> {
  const personIds = await lockWithCoauthors(tx, assignmentId, people);
  const [[state], exceptions, asFound] = await queryTogether(
    tx,
    assignmentStateOf(assignmentId, personIds),
    exceptionsOf(assignmentId, personIds),
    handInsOf(assignmentId, personIds),
  );
  if (!state) throw new Error(`There is no assignment ${assignmentId}`);
  const { stored, isLinked, ...assignment } = state;
  const rules = rulesOf(assignment);
  const now = Date.now();
  const studentRulesFor = (id: number) =>
    studentRulesOf(rules, exceptions.filter(({ personId }) => personId === id).map(exceptionFrom));

  let handIns = byAuthor(asFound);
  const locked = new Set(personIds);
  const revised = await reviseSuperseded(tx, assignment, handIns, {
    studentRulesFor: (id) => (locked.has(id) ? studentRulesFor(id) : null),
    cause,
  });
  if (revised.length > 0) handIns = byAuthor(await readHandIns(tx, assignmentId, personIds));
  let isRescored = false;
  for (const personId of personIds) {
    const { terms } = studentRulesFor(personId).profiling;
    if (await rescoreOverdue(tx, personId, handIns.get(personId) ?? [], terms, now)) isRescored = true;
  }
  if (isRescored) handIns = byAuthor(await readHandIns(tx, assignmentId, personIds));

  const rows = personIds.flatMap((personId) => {
    const studentRules = studentRulesFor(personId);
    const standings = standingsOf(handIns.get(personId) ?? [], studentRules, now, assignment);
    return rubricIds.map((rubric) => ({
      personId,
      rubric,
      before: stored[personId]?.[rubric] ?? noStandings[rubric],
      after: standings[rubric],
      recheckAt: nextChange(rubric, studentRules[rubric].terms, now),
    }));
  });
  await storeStandings(tx, assignmentId, rows);
  const changes: GradeChange[] = rows.filter(({ before, after }) => !isDeepStrictEqual(before, after));
  await gradesMayHaveChanged(tx, assignment, { personIds, changes, cause, revised, isLinked });
}

/** Updates the standings of a submission's authors. With `detail`, the cause is also audited for each of them. */
export async function updateAuthorStandings(
  tx: Transaction,
  submissionId: string,
  cause: Cause,
  detail?: object,
): Promise<void> {
  const { assignment, authors } = await tx.submission.findUniqueOrThrow({
    where: { id: submissionId },
    select: { assignment: { select: { id: true, courseId: true } }, authors: true },
  });
  const personIds = authors.map(({ personId }) => personId);
  if (detail) {
    const entries = personIds.map((studentId) => ({ ...cause, submissionId, studentId, detail }));
    await audit(tx, assignment, entries);
  }
  await updateStandings(tx, assignment.id, personIds, { ...cause, submissionId });
}

/** Marks a whole class's standings as due for an update. If this process dies first, the reconciler updates them. */
export async function markStandingsStale(tx: Transaction, assignmentId: number): Promise<void> {
  await tx.standing.updateMany({ where: { assignmentId }, data: { recheckAt: new Date(0) } });
}

export async function updateStandingsInGroups(
  db: Database,
  assignmentId: number,
  people: number[],
  cause: Cause,
): Promise<void> {
  for (let start = 0; start < people.length; start += groupSize) {
    await db.$transaction((tx) => updateStandings(tx, assignmentId, people.slice(start, start + groupSize), cause));
    await yieldToOthers();
  }
}

/** Updates the standings whose report deadline or release time has come: all, one assignment's or one person's. */
export async function updateDueStandings(db: Database, assignmentId?: number, person?: number): Promise<void> {
  const due = await db.standing.groupBy({
    by: ['assignmentId', 'personId'],
    where: { assignmentId, personId: person, recheckAt: { lte: new Date() } },
  });
  for (const id of new Set(due.map((row) => row.assignmentId))) {
    const people = due.filter((row) => row.assignmentId === id).map(({ personId }) => personId);
    await updateStandingsInGroups(db, id, people, { kind: 'clock' });
  }
}
