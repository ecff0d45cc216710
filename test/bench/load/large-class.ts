import { join } from 'node:path';
import { evidenceSchema } from '../../../core/evidence/evidence.ts';
import { updateStandingsInGroups } from '../../../services/grades/standings/update-standings.ts';
import { loadSampleClass } from '../../../services/samples/load-sample-class.ts';
import type { Database } from '../../../services/storage/database.ts';
import { finishReportJob } from '../../../services/submissions/runs/report-jobs.ts';
import { packageRoot } from '../../../workers/system/package-root.ts';
import { preparedGrader } from '../../support/prepared-grader.ts';

/** Real grades to copy: the sample class's, as many with the model report read as without. */
export async function sampleGrades(db: Database): Promise<number[]> {
  await loadSampleClass(db);
  const plain = (await db.grade.findMany({ select: { id: true } })).map(({ id }) => id);
  const reportJob = await db.reportJob.findFirstOrThrow();
  const evidence = evidenceSchema.parse(
    (await db.evidence.findUniqueOrThrow({ where: { runId: reportJob.runId } })).body,
  );
  const source = join(packageRoot, 'examples/model');
  const report = await preparedGrader().readReport({ source, uploaded: null, evidence });
  await finishReportJob(db, reportJob, { report, found: null, pages: [] });
  const withReport = await db.grade.findFirstOrThrow({ where: { reportState: 'read' }, select: { id: true } });
  return plain.flatMap((id) => [id, withReport.id]);
}

/** Ends these runs, each with a copy of one of the `samples` and both of its documents. */
export async function gradeByCopy(db: Database, runIds: number[], samples: number[]): Promise<void> {
  await db.$executeRaw`
    WITH ended AS (
      UPDATE "Run" SET status = 'graded', step = 'examine', "startedAt" = now() - interval '8 s', "finishedAt" = now()
      WHERE id = ANY(${runIds}::int[]) RETURNING id, "submissionId"
    )
    INSERT INTO "Grade" ("submissionId", "runId", "reportNumber", "reportState", "rubricDigest", es, en, "codePoints",
      "codeIfResolved", "codeReview", "profilingPoints", "profilingIfResolved", "profilingReview", provisional, findings)
    SELECT r."submissionId", r.id, 0, 'none', g."rubricDigest", g.es, g.en, g."codePoints", g."codeIfResolved",
      g."codeReview", g."profilingPoints", g."profilingIfResolved", g."profilingReview", g.provisional, g.findings
    FROM ended r JOIN "Grade" g ON g.id = (${samples}::int[])[1 + r.id % ${samples.length}::int]`;
}

export interface ClassSize {
  students: number;
  /** Submissions of each student, an hour apart. */
  attempts: number;
  /** How many students' newest one is still queued. */
  queued: number;
}

/** Fills the assignment `ec4`. */
export async function fillClass(db: Database, size: ClassSize, samples: number[]): Promise<void> {
  await db.$executeRaw`
    INSERT INTO "Person" ("externalId") SELECT 'bench-' || n FROM generate_series(1, ${size.students}::int) n`;
  await db.$executeRaw`
    INSERT INTO "Enrolment" ("courseId", "personId", role, name, email, section)
    SELECT 1, id, 'student', 'Estudiante ' || id, id || '@example.edu', 'A' FROM "Person" WHERE "externalId" LIKE 'bench-%'`;
  await db.$executeRaw`
    INSERT INTO "Submission" (id, "assignmentId", "studentId", "repoUrl", commit, "receivedAt")
    SELECT gen_random_uuid(), 1, "personId", 'https://git.example.edu/ec4.git', md5(n::text), now() - n * interval '1 hour'
    FROM "Enrolment", generate_series(1, ${size.attempts}::int) n WHERE "courseId" = 1`;
  await db.$executeRaw`INSERT INTO "Authorship" SELECT id, "studentId" FROM "Submission" WHERE "assignmentId" = 1`;
  const runs = await db.$queryRaw<{ id: number }[]>`
    INSERT INTO "Run" ("submissionId", number, status, step, seed, turn)
    SELECT id, 1, 'queued', 'build', '00', 1 FROM "Submission" WHERE "assignmentId" = 1
    ORDER BY "receivedAt", "studentId" RETURNING id`;
  const ids = runs.map(({ id }) => id);
  await gradeByCopy(db, ids.slice(0, ids.length - size.queued), samples);
  await db.$executeRaw`ANALYZE`;

  const people = (await db.enrolment.findMany({ where: { courseId: 1 } })).map(({ personId }) => personId);
  await updateStandingsInGroups(db, 1, people, { kind: 'clock' });
  await db.$executeRaw`VACUUM ANALYZE`;
  await db.$executeRaw`CHECKPOINT`;
}
