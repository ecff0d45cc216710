import { Readable } from 'node:stream';
import { Refusal, unknown } from '../http/errors.ts';
import { chunksOf } from '../storage/artefacts.ts';
import type { Database } from '../storage/database.ts';
import type { SubmissionOutline } from './submission-view.ts';

export async function openReportFile(db: Database, submissionId: string, number: number): Promise<Readable> {
  const report = await db.report.findFirst({ where: { submissionId, number } });
  if (!report) throw unknown('report');
  return Readable.from(chunksOf(db, report.fileId));
}

/** An upload is kept only until it has been opened. Of its name only a plain extension is safe to put in a header. */
export async function openUpload(db: Database, id: string): Promise<{ extension: string; file: Readable }> {
  const { uploadId, uploadName } = await db.submission.findUniqueOrThrow({ where: { id } });
  if (!uploadId) throw unknown('upload');
  const [extension = ''] = uploadName?.match(/(\.tar)?\.\w{1,5}$/) ?? [];
  return { extension, file: Readable.from(chunksOf(db, uploadId)) };
}

/** Opens the Nsight Compute profile of a submission's study, if the caller may see it. */
export function openProfile(db: Database, { view, grade }: SubmissionOutline): Readable {
  if (view.studyStatus === 'withheld') {
    throw new Refusal(403, 'withheld', 'The assignment withholds the profile for now.');
  }
  if (!grade?.study?.profileId) throw unknown('profile');
  return Readable.from(chunksOf(db, grade.study.profileId));
}

export async function readPage(
  db: Database,
  submissionId: string,
  report: number,
  page: number,
): Promise<Buffer | null> {
  const [row] = await db.$queryRaw<{ base64: string }[]>`
    SELECT encode(png, 'base64') AS base64 FROM "ReportPage"
    WHERE "submissionId" = ${submissionId}::uuid AND "reportNumber" = ${report} AND number = ${page}`;
  return row ? Buffer.from(row.base64, 'base64') : null;
}
