import { asDownload } from '../../http/caching.ts';
import type { ApiContext } from '../../http/context.ts';
import type { Serve } from '../../http/router.ts';
import * as api from './contract.ts';
import { readClass, readProvenance } from './gradebook.ts';
import { canvasExport, moodleExport, readReleasedColumn } from './lms-exports.ts';
import { ownExport } from './own-export.ts';

export function exportRoutes(serve: Serve, { store: { db } }: ApiContext): void {
  serve(api.exportGrades, async ({ scope: { assignment }, reply }) => {
    const csv = ownExport(await readClass(db, assignment), await readProvenance(db, assignment.id));
    asDownload(reply, 'grades.csv');
    return csv;
  });

  serve(api.exportToMoodle, async ({ scope, query: { column }, reply }) => {
    const csv = moodleExport(await readReleasedColumn(db, scope, column));
    asDownload(reply, `${scope.assignment.slug}-${column}-moodle.csv`);
    return csv;
  });

  serve(api.exportToCanvas, async ({ scope, query: { column }, reply }) => {
    const csv = canvasExport(await readReleasedColumn(db, scope, column));
    asDownload(reply, `${scope.assignment.slug}-${column}-canvas.csv`);
    return csv;
  });
}
