import { textOfCsv } from '../../csv/csv-upload.ts';
import { baseUrl } from '../../http/context.ts';
import { langOf } from '../../http/errors.ts';
import type { Serve } from '../../http/router.ts';
import type { Hub } from '../context.ts';
import * as api from './contract.ts';
import { fillReleasedGrades } from './released-worksheet.ts';
import { readSyncStatus, retrySync } from './sync-status.ts';

export function syncRoutes(serve: Serve, hub: Hub): void {
  serve(api.getSync, ({ scope }) => readSyncStatus(hub.store.db, scope.assignment));

  serve(api.retrySync, async ({ scope, body }) => ({ queued: await retrySync(hub, scope.assignment.id, body.rows) }));

  serve(api.fillMoodleWorksheet, async ({ scope, body, request }) => {
    const lang = langOf(request);
    const text = await textOfCsv(body, lang);
    return fillReleasedGrades(hub.store, scope, { text, column: body.column, serviceUrl: baseUrl(hub, request), lang });
  });
}
