import { textOfCsv } from '../../csv/csv-upload.ts';
import { baseUrl } from '../../http/context.ts';
import { langOf } from '../../http/errors.ts';
import type { Serve } from '../../http/router.ts';
import type { ConnectionContext } from '../context.ts';
import { settleChangedGrades } from './changed-grades.ts';
import * as api from './contract.ts';
import { fillReleasedGrades } from './released-worksheet.ts';
import { readSyncStatus, retrySync } from './sync-status.ts';

export function syncRoutes(serve: Serve, context: ConnectionContext): void {
  serve(api.getSync, ({ scope }) => readSyncStatus(context.store.db, scope.assignment));

  serve(api.retrySync, async ({ scope, body }) => ({
    queued: await retrySync(context, scope.assignment.id, body.rows),
  }));

  serve(api.settleChangedGrades, async ({ scope, body }) => {
    await settleChangedGrades(context, scope.assignment.id, body);
    return {};
  });

  serve(api.fillMoodleWorksheet, async ({ scope, body, request }) => {
    const lang = langOf(request);
    const text = await textOfCsv(body, lang);
    return fillReleasedGrades(context.store, scope, {
      text,
      column: body.column,
      serviceUrl: baseUrl(context, request),
      lang,
    });
  });
}
