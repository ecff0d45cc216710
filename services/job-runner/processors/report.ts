import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { evidenceSchema } from '../../../core/evidence/evidence.ts';
import { reportLimits } from '../../../core/report/limits.ts';
import type { Database } from '../../storage/database.ts';
import type { ReportJob } from '../../storage/generated/client.ts';
import { saveFile } from '../../storage/saved-files.ts';
import { beginReportJob, failReportJob, finishReportJob } from '../../submissions/runs/report-jobs.ts';
import type { GraderHealth } from '../monitoring/grader-health.ts';
import { causeOf, type Processor } from './processor.ts';
import { fetchReportFiles } from './report-files.ts';

/** Checks one PDF against a run's stored evidence, and scores the result. No GPU is needed, so any worker can do it. */
export function reportProcessor(db: Database, graders: [GraderHealth, ...GraderHealth[]]): Processor<ReportJob> {
  const [{ grader }] = graders;
  return {
    step: 'report',
    begin: (id) => beginReportJob(db, id),
    giveUp: (reportJob, error) => failReportJob(db, reportJob, causeOf(error)),
    // The graders share one sandbox, so the sandbox is the likely cause when none of them passes a health check.
    async isEnvironmentAtFault() {
      for (const health of graders) {
        await health.check();
        if (health.state === 'ready') return false;
      }
      return true;
    },
    async work(reportJob, { scratch, signal }) {
      const reports = { where: { number: reportJob.reportNumber }, include: { pages: { select: { number: true } } } };
      const { submission, evidence } = await db.run.findUniqueOrThrow({
        where: { id: reportJob.runId },
        include: { evidence: true, submission: { include: { reports } } },
      });
      const [stored] = submission.reports;
      const { source, uploaded } = await fetchReportFiles(db, submission, stored, scratch);
      const report = await grader.readReport({ source, uploaded, evidence: evidenceSchema.parse(evidence?.body) });
      signal.throwIfAborted();
      if (!report) {
        await finishReportJob(db, reportJob, { report, found: null, pages: [] });
        return [];
      }

      const { name } = report.source;
      const pdf = uploaded?.path ?? join(source, name);
      const { size } = await stat(pdf);
      const isNew = !uploaded && stored?.name !== name && size > 0 && size <= reportLimits.bytes;
      const found = isNew ? await saveFile(db, { name, bytes: await readFile(pdf) }) : null;
      const lacksPages = report.pages !== null && (isNew || stored?.pages.length === 0);
      await finishReportJob(db, reportJob, { report, found, pages: lacksPages ? await grader.renderPages(pdf) : [] });
      return [];
    },
  };
}
