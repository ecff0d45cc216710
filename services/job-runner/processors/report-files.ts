import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Grader } from '../../../workers/grader/grader.ts';
import type { ReportRequest } from '../../../workers/stages/report/read-report.ts';
import { chunksOf, restoreFolder } from '../../storage/artefacts.ts';
import type { Database } from '../../storage/database.ts';
import type { Report, Submission } from '../../storage/generated/client.ts';

/** Puts the source, and the report if it is an upload, under `scratch`. */
export async function fetchReportFiles(
  db: Database,
  { sourceId }: Pick<Submission, 'sourceId'>,
  stored: Report | undefined,
  scratch: string,
): Promise<Pick<ReportRequest, 'source' | 'uploaded'>> {
  if (!sourceId) throw new Error('The report reached its reading with no source');
  const source = join(scratch, 'source');
  await restoreFolder(db, sourceId, source);
  if (!stored || stored.number === 0) return { source, uploaded: null };
  const path = join(scratch, 'upload.pdf');
  await writeFile(path, chunksOf(db, stored.fileId));
  return { source, uploaded: { path, name: stored.name } };
}

/** Lets the grader begin extracting a submission's newest report while the code is still being examined. */
export async function readAhead(db: Database, grader: Grader, id: string, scratch: string): Promise<void> {
  if (!grader.readAhead) return;
  const reports = { orderBy: { number: 'desc' }, take: 1 } as const;
  const submission = await db.submission.findUniqueOrThrow({ where: { id }, include: { reports } });
  const [newest] = submission.reports;
  if (newest || submission.pdfDigest) await grader.readAhead(() => fetchReportFiles(db, submission, newest, scratch));
}
