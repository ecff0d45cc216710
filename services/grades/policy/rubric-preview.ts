import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { HandIn } from '../../../core/course/attempts.ts';
import { rubricIds, rubricsOf } from '../../../core/course/rules.ts';
import { standingsOf } from '../../../core/course/standing.ts';
import { totalFields, totalOf } from '../../../core/course/total.ts';
import type { RubricId } from '../../../core/grade/grade.ts';
import type { Standing } from '../../../core/grade/standing-schema.ts';
import type { Rubric } from '../../../core/rubric/rubric.ts';
import { asksForReport } from '../../../core/rubric/rubric-schema.ts';
import { score } from '../../../core/scoring/score.ts';
import { rulesOf, studentRulesOf } from '../../courses/assignments/assignment-rules.ts';
import type { Database } from '../../storage/database.ts';
import type { Assignment } from '../../storage/generated/client.ts';
import type { ClassRow } from '../gradebook/gradebook.ts';
import { readClass } from '../gradebook/gradebook.ts';
import { readHandIns } from '../hand-ins.ts';
import { currentGrades, isUnmarked, readScoringInputs, rubricIn, scoredIn } from '../stored-grades.ts';
import type { Standings } from '../stored-standings.ts';
import type { RubricPreview } from './contract.ts';

async function rescored(db: Database, handIn: HandIn, rubric: Rubric): Promise<HandIn> {
  const heads = await currentGrades(db, handIn.id);
  const grades: HandIn['grades'] = [];
  for (const old of handIn.grades) {
    const head = heads.find(({ reportNumber }) => reportNumber === old.reportNumber);
    if (!head) continue;
    const { evidence, overrides, dismissed, report } = await readScoringInputs(db, scoredIn(head));
    const grade = score(evidence, rubric, overrides, 'en', report, dismissed);
    const markIn = (id: RubricId) => {
      const { points, pointsIfResolved, needsReview } = rubricIn(grade, id);
      const unmarked = isUnmarked(grade, id);
      return { ...old[id], points, pointsIfResolved, needsReview, unmarked, accepted: old[id].accepted && !unmarked };
    };
    grades.push({ ...old, code: markIn('code'), profiling: markIn('profiling') });
  }
  return { ...handIn, grades };
}

/** Works out a student's standings under another rubric, without writing anything. */
async function standingsUnder(db: Database, assignment: Assignment, row: ClassRow, rubric: Rubric): Promise<Standings> {
  const rules = rulesOf(assignment);
  const personId = row.student.id;
  // Only under the rule `best` can new points change which attempt counts, so only then are all attempts rescored.
  const anyMayCount = rubricIds.some((id) => rules[id].counts === 'best');
  const handIns: HandIn[] = [];
  for (const handIn of await readHandIns(db, assignment.id, [personId])) {
    const matters = anyMayCount || rubricIds.some((id) => row[id].counted?.submission === handIn.id);
    handIns.push(matters ? await rescored(db, handIn, rubric) : handIn);
  }
  // Embedded storage runs its queries on this thread, so other requests get a turn only if this one yields.
  await yieldToOthers();
  const exceptions = await db.exception.findMany({ where: { assignmentId: assignment.id, personId } });
  return standingsOf(handIns, studentRulesOf(rules, exceptions), Date.now(), { hasReport: asksForReport(rubric) });
}

const summaryOf = ({ counted, state }: Standing) => ({
  points: counted?.points ?? null,
  released: state === 'released',
});

/** Lists the students whose grade would change under another rubric. */
export async function previewRubric(db: Database, assignment: Assignment, rubric: Rubric): Promise<RubricPreview> {
  const graded = (await readClass(db, assignment)).filter(({ total }) => total !== null);
  const movers: RubricPreview['movers'] = [];
  for (const row of graded) {
    const after = await standingsUnder(db, assignment, row, rubric);
    const rubrics = rubricsOf({ hasReport: assignment.hasReport || asksForReport(rubric) }).map((id) => ({
      rubric: id,
      before: summaryOf(row[id]),
      after: summaryOf(after[id]),
    }));
    const total = { before: row.total?.points ?? null, after: totalOf(after, row.other, rubric)?.points ?? null };
    const moves = [total, ...rubrics].some((each) => !isDeepStrictEqual(each.before, each.after));
    if (moves) movers.push({ student: row.student, rubrics, ...totalFields(rubric, total) });
  }
  return { students: graded.length, movers };
}
