import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { evidenceSchema } from '../../../core/evidence/evidence.ts';
import { reportLimits } from '../../../core/report/limits.ts';
import type { Database } from '../../storage/database.ts';
import type { Reading } from '../../storage/generated/client.ts';
import { saveFile } from '../../storage/saved-files.ts';
import { beginReading, failReading, finishReading } from '../../submissions/runs/report-jobs.ts';
import type { GraderHealth } from '../monitoring/grader-health.ts';
import { type Chore, causeOf } from './processor.ts';
import { fetchReportFiles } from './report-files.ts';

/** Reads one PDF against a run's stored evidence, and scores. It needs no GPU, so any worker takes it. */
export function reportChore(db: Database, graders: [GraderHealth, ...GraderHealth[]]): Chore<Reading> {
  const [{ grader }] = graders;
  return {
    step: 'report',
    begin: (id) => beginReading(db, id),
    giveUp: (reading, error) => failReading(db, reading, causeOf(error)),
    // All of them share the sandbox, so that is the likely cause when none passes.
    async isExcused() {
      for (const health of graders) {
        await health.check();
        if (health.state === 'ready') return false;
      }
      return true;
    },
    async work(reading, { scratch, signal }) {
      const reports = { where: { number: reading.reportNumber }, include: { pages: { select: { number: true } } } };
      const { submission, evidence } = await db.run.findUniqueOrThrow({
        where: { id: reading.runId },
        include: { evidence: true, submission: { include: { reports } } },
      });
      const [stored] = submission.reports;
      const { source, uploaded } = await fetchReportFiles(db, submission, stored, scratch);
      const report = await grader.readReport({ source, uploaded, evidence: evidenceSchema.parse(evidence?.body) });
      signal.throwIfAborted();
      if (!report) return finishReading(db, reading, { report, found: null, pages: [] }).then(() => []);

      const { name } = report.source;
      const pdf = uploaded?.path ?? join(source, name);
      const { size } = await stat(pdf);
      const isNew = !uploaded && stored?.name !== name && size > 0 && size <= reportLimits.bytes;
      const found = isNew ? await saveFile(db, { name, bytes: await readFile(pdf) }) : null;
      const lacksPages = report.pages !== null && (isNew || stored?.pages.length === 0);
      await finishReading(db, reading, { report, found, pages: lacksPages ? await grader.renderPages(pdf) : [] });
      return [];
    },
  };
}
