import { type Report, reportSchema } from '../../../core/evidence/report.ts';
import { settleSubmission } from '../../grades/standings/update-standings.ts';
import { addGrade } from '../../grades/stored-grades.ts';
import { readingJobs } from '../../queue/turns.ts';
import { type Database, lockSubmission, type Transaction } from '../../storage/database.ts';
import type { Prisma, Reading, Run } from '../../storage/generated/client.ts';
import type { Job } from '../../storage/job-queues.ts';
import type { SavedFile } from '../../storage/saved-files.ts';
import { storable, storableText } from '../../storage/storable.ts';

type RunRef = Pick<Run, 'id' | 'submissionId'>;

export async function addReadings(tx: Transaction, run: RunRef, reportNumbers: number[]): Promise<Job[]> {
  const data = reportNumbers.map((reportNumber) => ({ runId: run.id, reportNumber }));
  const added = (await tx.reading.createManyAndReturn({ data })).map(({ id }) => id);
  return (await readingJobs(tx, run.submissionId)).filter(({ id }) => added.includes(id));
}

export const waitingReadings = (db: Database): Promise<Job[]> => readingJobs(db, null);

/** Null if it has already ended. */
export async function beginReading(db: Database, id: number): Promise<Reading | null> {
  const where = { id, status: 'queued' } as const;
  return (await db.reading.updateManyAndReturn({ where, data: { starts: { increment: 1 } } }))[0] ?? null;
}

export interface Read {
  report: Report | null;
  /** The PDF, where it came from the repository and is not stored yet. */
  found: SavedFile | null;
  /** Its pages as PNGs, where they are not stored yet. */
  pages: Buffer[];
}

function end(
  db: Database,
  { id, runId, reportNumber }: Reading,
  data: Prisma.ReadingUpdateManyMutationInput,
  keep?: (tx: Transaction, submissionId: string) => Promise<void>,
): Promise<void> {
  return db.$transaction(async (tx) => {
    const { submissionId, number } = await tx.run.findUniqueOrThrow({ where: { id: runId } });
    await lockSubmission(tx, submissionId);
    const { count } = await tx.reading.updateMany({ where: { id, status: 'queued' }, data });
    if (count === 0) return;
    await keep?.(tx, submissionId);
    await addGrade(tx, { runId, reportNumber, overdue: false });
    const detail = { run: number, report: reportNumber, failed: data.status === 'failed' };
    await settleSubmission(tx, submissionId, { kind: 'report-read' }, detail);
  });
}

/** Writes what was read, the pages and the grade together or not at all. */
export function finishReading(db: Database, reading: Reading, { report, found, pages }: Read): Promise<void> {
  const body = report ? storable(reportSchema.parse(report)) : undefined;
  return end(db, reading, { status: 'done', body, failure: null, failedAt: null }, async (tx, submissionId) => {
    if (found) {
      const { receivedAt } = await tx.submission.findUniqueOrThrow({ where: { id: submissionId } });
      await tx.report.deleteMany({ where: { submissionId, number: 0 } });
      await tx.report.create({ data: { ...found, submissionId, number: 0, receivedAt } });
    }
    for (const [index, png] of pages.entries()) {
      await tx.$executeRaw`
        INSERT INTO "ReportPage" ("submissionId", "reportNumber", number, png)
        VALUES (${submissionId}::uuid, ${reading.reportNumber}, ${index + 1}, decode(${png.toString('base64')}, 'base64'))
        ON CONFLICT DO NOTHING`;
    }
  });
}

/** The code is still graded. The profiling rubric waits for a person or a regrade. */
export function failReading(db: Database, reading: Reading, detail: string): Promise<void> {
  return end(db, reading, { status: 'failed', failure: storableText(detail), failedAt: new Date() });
}

/** Queues a failed reading again. The caller holds the submission's lock. */
export async function reopenReading(tx: Transaction, id: number, actorId: number): Promise<Job[]> {
  const reading = await tx.reading.update({ where: { id }, data: { status: 'queued', starts: 0 } });
  const run = await tx.run.findUniqueOrThrow({ where: { id: reading.runId } });
  const detail = { run: run.number, report: reading.reportNumber };
  await settleSubmission(tx, run.submissionId, { kind: 'regrade', actorId }, detail);
  return (await readingJobs(tx, run.submissionId)).filter((job) => job.id === id);
}
