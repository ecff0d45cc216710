import type { RubricId } from '../../../core/grade/grade.ts';
import { rubricOf, rulesOf } from '../../store/assignment-rules.ts';
import { adminName } from '../../store/audit.ts';
import { isRescoreUnfinished } from '../../store/batches.ts';
import { readClass, readProvenance } from '../../store/gradebook.ts';
import type { AssignmentScope } from '../access.ts';
import { asDownload } from '../caching.ts';
import type { ApiContext } from '../context.ts';
import * as api from '../contract/gradebook.ts';
import { type Column, canvasExport, moodleExport, releasedColumn } from '../csv/lms-exports.ts';
import { ownExport } from '../csv/own-export.ts';
import { Refusal } from '../errors.ts';
import type { Serve } from '../serve-route.ts';

export function exportRoutes(serve: Serve, { store: { db } }: ApiContext): void {
  async function columnOf({ assignment, course }: AssignmentScope, id: RubricId | 'ec4'): Promise<Column> {
    if (await isRescoreUnfinished(db, assignment.id)) {
      throw new Refusal(
        409,
        'rescore-unfinished',
        'Some grades are still under the earlier rubric. Wait for the rescore, or save the rubric again if it failed.',
      );
    }
    const rubric = await rubricOf(db, assignment.id);
    const name = id === 'ec4' ? assignment.title : `${assignment.title} ${rubric[id].title[course.language]}`;
    return releasedColumn(await readClass(db, assignment), id, rulesOf(assignment), name);
  }

  serve(api.exportGrades, async ({ scope: { assignment }, reply }) => {
    const csv = ownExport(await readClass(db, assignment), await readProvenance(db, assignment.id, adminName));
    asDownload(reply, 'grades.csv');
    return csv;
  });

  serve(api.exportToMoodle, async ({ scope, query: { column }, reply }) => {
    const csv = moodleExport(await columnOf(scope, column));
    asDownload(reply, `${scope.assignment.slug}-${column}-moodle.csv`);
    return csv;
  });

  serve(api.exportToCanvas, async ({ scope, query: { column }, reply }) => {
    const csv = canvasExport(await columnOf(scope, column));
    asDownload(reply, `${scope.assignment.slug}-${column}-canvas.csv`);
    return csv;
  });
}
