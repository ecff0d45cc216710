import { readStudentRules } from '../courses/assignments/assignment-rules.ts';
import { updateAuthorStandings } from '../grades/standings/update-standings.ts';
import { hasRemovedFiles } from '../storage/artefacts.ts';
import { type Database, lockSubmission } from '../storage/database.ts';
import { Declined } from '../storage/declined.ts';
import type { Job } from '../storage/job-queues.ts';
import type { Upload } from '../storage/saved-files.ts';
import { withSavedFile } from '../storage/saved-files.ts';
import { admit, admitRestoring } from './admission.ts';
import { failureSchema, isStudentsToFix } from './runs/failure.ts';
import { addReportJobs } from './runs/report-jobs.ts';

const mostUploads = 20;

interface UploadOrigin {
  actorId?: number | undefined;
  receivedAt?: Date;
  /** An upload that repeats the key of an earlier one adds nothing. */
  requestKey?: string | null;
}

/** Hands in a report for a submission that exists. Sending the newest one again adds nothing. */
export function addUpload(
  db: Database,
  submissionId: string,
  upload: Upload,
  { actorId, receivedAt = new Date(), requestKey = null }: UploadOrigin,
): Promise<Job[]> {
  return withSavedFile(db, upload, (file) =>
    db.$transaction(async (tx) => {
      await lockSubmission(tx, submissionId);
      const earlier = requestKey === null ? null : await tx.report.findFirst({ where: { submissionId, requestKey } });
      if (earlier && earlier.digest !== file.digest) throw new Declined('key-reused');
      if (earlier) return [];
      const { assignment, studentId, reports, runs, sourceId } = await tx.submission.findUniqueOrThrow({
        where: { id: submissionId },
        include: {
          assignment: true,
          reports: { where: { number: { gt: 0 } }, orderBy: { number: 'desc' }, take: 1 },
          runs: { orderBy: { number: 'desc' } },
        },
      });
      const failure = failureSchema.nullable().parse(runs[0]?.failure ?? null);
      if (!sourceId && isStudentsToFix(failure)) throw new Declined('no-code-for-report');
      if (await hasRemovedFiles(tx, submissionId)) throw new Declined('files-removed');
      if (reports[0]?.digest === file.digest) return [];
      const studentRules = await readStudentRules(tx, assignment, studentId);
      await admit(tx, assignment, studentId, studentRules, ['profiling'], receivedAt);
      if (runs[0]?.status === 'superseded') await admitRestoring(tx, assignment, studentId);
      const number = (reports[0]?.number ?? 0) + 1;
      if (number > mostUploads) throw new Declined('too-many-uploads');

      await tx.report.create({ data: { ...file, submissionId, number, receivedAt, requestKey } });
      const examined = runs.find(({ status }) => status === 'graded');
      const jobs = examined ? await addReportJobs(tx, examined, [number]) : [];
      await updateAuthorStandings(
        tx,
        submissionId,
        { kind: 'report-uploaded', actorId },
        { report: number, name: file.name },
      );
      return jobs;
    }),
  );
}
