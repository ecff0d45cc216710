import { gradeSheetWords } from '../../../core/messages/service/spreadsheets.ts';
import { rubricOf } from '../../courses/assignments/assignment-rules.ts';
import { writeCsvForExcel } from '../../csv/write-csv.ts';
import { writeWorkbook } from '../../csv/write-workbook.ts';
import { asDownload } from '../../http/caching.ts';
import type { ApiContext } from '../../http/context.ts';
import { langOf } from '../../http/errors.ts';
import type { Serve } from '../../http/router.ts';
import { askedColumn } from '../outbox/columns.ts';
import * as api from './contract.ts';
import { readExportRows } from './export-rows.ts';
import { gradeSheet } from './grade-sheet.ts';
import { readProvenance } from './gradebook.ts';
import { canvasExport, moodleExport, previewExport, readReleasedColumn } from './lms-exports.ts';
import { ownExport } from './own-export.ts';

export function exportRoutes(serve: Serve, { store: { db } }: ApiContext): void {
  serve(api.exportGrades, async ({ scope: { assignment }, query, request, reply }) => {
    const lang = langOf(request);
    const rows = await readExportRows(db, assignment, query.missing);
    const rubric = await rubricOf(db, assignment.id);
    const csv =
      query.for === 'excel'
        ? writeCsvForExcel(gradeSheet(rows, rubric, lang), lang)
        : ownExport(rows, await readProvenance(db, assignment.id), rubric);
    asDownload(reply, 'grades.csv');
    return csv;
  });

  serve(api.exportWorkbook, async ({ scope: { assignment }, query, request, reply }) => {
    const lang = langOf(request);
    const rows = await readExportRows(db, assignment, query.missing);
    const rubric = await rubricOf(db, assignment.id);
    const workbook = await writeWorkbook(gradeSheetWords.sheet[lang], gradeSheet(rows, rubric, lang));
    asDownload(reply, `${assignment.slug}-grades.xlsx`);
    return workbook;
  });

  serve(api.previewExport, ({ scope, query }) => previewExport(db, scope, query));

  serve(api.exportToMoodle, async ({ scope, query, reply }) => {
    const csv = moodleExport(await readReleasedColumn(db, scope, query));
    asDownload(reply, `${scope.assignment.slug}-${await askedColumn(db, scope.assignment, query.column)}-moodle.csv`);
    return csv;
  });

  serve(api.exportToCanvas, async ({ scope, query, reply }) => {
    const csv = canvasExport(await readReleasedColumn(db, scope, query));
    asDownload(reply, `${scope.assignment.slug}-${await askedColumn(db, scope.assignment, query.column)}-canvas.csv`);
    return csv;
  });
}
