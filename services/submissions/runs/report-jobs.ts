import { type Report, reportSchema } from '../../../core/evidence/report.ts';
import { updateAuthorStandings } from '../../grades/standings/update-standings.ts';
import { addGrade } from '../../grades/stored-grades.ts';
import { queuedReportJobs } from '../../queue/turns.ts';
import { type Database, lockSubmission, type Transaction } from '../../storage/database.ts';
import type { Prisma, ReportJob, Run } from '../../storage/generated/client.ts';
import type { Job } from '../../storage/job-queues.ts';
import type { SavedFile } from '../../storage/saved-files.ts';
import { storable, storableText } from '../../storage/storable.ts';

type RunRef = Pick<Run, 'id' | 'submissionId'>;

export async function addReportJobs(tx: Transaction, run: RunRef, reportNumbers: number[]): Promise<Job[]> {
  const data = reportNumbers.map((reportNumber) => ({ runId: run.id, reportNumber }));
  const added = (await tx.reportJob.createManyAndReturn({ data })).map(({ id }) => id);
  return (await queuedReportJobs(tx, run.submissionId)).filter(({ id }) => added.includes(id));
}

export const waitingReportJobs = (db: Database): Promise<Job[]> => queuedReportJobs(db, null);

/** Counts a start of the report job. Null if the job has already ended. */
export async function beginReportJob(db: Database, id: number): Promise<ReportJob | null> {
  const where = { id, status: 'queued' } as const;
  const [started] = await db.reportJob.updateManyAndReturn({ where, data: { starts: { increment: 1 } } });
  return started ?? null;
}

export interface ReportResult {
  report: Report | null;
  /** The PDF, where it came from the repository and is not stored yet. */
  found: SavedFile | null;
  /** The report's pages as PNGs. Empty if they are already stored. */
  pages: Buffer[];
}

function endReportJob(
  db: Database,
  { id, runId, reportNumber }: ReportJob,
  data: Prisma.ReportJobUpdateManyMutationInput,
  keep?: (tx: Transaction, submissionId: string) => Promise<void>,
): Promise<void> {
  return db.$transaction(async (tx) => {
    const { submissionId, number } = await tx.run.findUniqueOrThrow({ where: { id: runId } });
    await lockSubmission(tx, submissionId);
    const { count } = await tx.reportJob.updateMany({ where: { id, status: 'queued' }, data });
    if (count === 0) return;
    await keep?.(tx, submissionId);
    await addGrade(tx, { runId, reportNumber, overdue: false });
    const detail = { run: number, report: reportNumber, failed: data.status === 'failed' };
    await updateAuthorStandings(tx, submissionId, { kind: 'report-read' }, detail);
  });
}

/** Stores the parsed report, its pages and the grade in one transaction. */
export function finishReportJob(
  db: Database,
  reportJob: ReportJob,
  { report, found, pages }: ReportResult,
): Promise<void> {
  const body = report ? storable(reportSchema.parse(report)) : undefined;
  return endReportJob(
    db,
    reportJob,
    { status: 'done', body, failure: null, failedAt: null },
    async (tx, submissionId) => {
      if (found) {
        const { receivedAt } = await tx.submission.findUniqueOrThrow({ where: { id: submissionId } });
        await tx.report.deleteMany({ where: { submissionId, number: 0 } });
        await tx.report.create({ data: { ...found, submissionId, number: 0, receivedAt } });
      }
      for (const [index, png] of pages.entries()) {
        await tx.$executeRaw`
        INSERT INTO "ReportPage" ("submissionId", "reportNumber", number, png)
        VALUES (${submissionId}::uuid, ${reportJob.reportNumber}, ${index + 1}, decode(${png.toString('base64')}, 'base64'))
        ON CONFLICT DO NOTHING`;
      }
    },
  );
}

/** Records that a report could not be read. The code is still graded, and profiling waits for a person or a regrade. */
export function failReportJob(db: Database, reportJob: ReportJob, detail: string): Promise<void> {
  return endReportJob(db, reportJob, { status: 'failed', failure: storableText(detail), failedAt: new Date() });
}

/** Queues a failed report job again. The caller holds the submission's lock. */
export async function reopenReportJob(tx: Transaction, id: number, actorId: number): Promise<Job[]> {
  const reportJob = await tx.reportJob.update({ where: { id }, data: { status: 'queued', starts: 0 } });
  const run = await tx.run.findUniqueOrThrow({ where: { id: reportJob.runId } });
  const detail = { run: run.number, report: reportJob.reportNumber };
  await updateAuthorStandings(tx, run.submissionId, { kind: 'regrade', actorId }, detail);
  return (await queuedReportJobs(tx, run.submissionId)).filter((job) => job.id === id);
}
