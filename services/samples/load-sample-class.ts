import { createHash, randomUUID } from 'node:crypto';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { rulesSchema } from '../../core/course/rules.ts';
import { evidenceSchema } from '../../core/evidence/evidence.ts';
import { packageRoot } from '../../workers/system/package-root.ts';
import { withScratch } from '../../workers/system/scratch.ts';
import { personFor } from '../accounts/people.ts';
import { updateAuthorStandings } from '../grades/standings/update-standings.ts';
import { addGrade } from '../grades/stored-grades.ts';
import { version } from '../runtime/version.ts';
import { saveFolder } from '../storage/artefacts.ts';
import type { Database, Transaction } from '../storage/database.ts';
import type { Job } from '../storage/job-queues.ts';
import { type SavedFile, saveFile } from '../storage/saved-files.ts';
import { addReportJobs } from '../submissions/runs/report-jobs.ts';
import { type SampleAttempt, sampleStudents } from './sample-students.ts';

const hourMs = 60 * 60 * 1000;
const weekMs = 7 * 24 * hourMs;

/** A submission's files, and what an H100 found in them. */
const recordingSchema = z.object({ files: z.record(z.string(), z.string()), evidence: evidenceSchema });

interface Prepared extends SampleAttempt {
  evidence: z.infer<typeof evidenceSchema>;
  sourceId: string;
  file: SavedFile | null;
}

async function prepare(db: Database, attempt: SampleAttempt): Promise<Prepared> {
  const path = join(packageRoot, 'services', 'samples', 'recorded', `${attempt.recording}.json`);
  const { files, evidence } = recordingSchema.parse(JSON.parse(await readFile(path, 'utf8')));
  const sourceId = await withScratch(async (folder) => {
    for (const [name, text] of Object.entries(files)) {
      await mkdir(dirname(join(folder, name)), { recursive: true });
      await writeFile(join(folder, name), text);
    }
    return saveFolder(db, folder);
  });
  const pdf = attempt.withReport ? await readFile(join(packageRoot, 'examples', 'model', 'informe.pdf')) : null;
  return { ...attempt, evidence, sourceId, file: pdf && (await saveFile(db, { name: 'informe.pdf', bytes: pdf })) };
}

/** Stores a run that has already ended, so that no worker fetches or builds it. Its report does go to a real worker. */
async function addAttempt(
  tx: Transaction,
  owner: { assignmentId: number; studentId: number },
  attempt: Prepared,
  dueAt: number,
): Promise<Job[]> {
  const { recording, hoursAfterDue, evidence, sourceId, file, request } = attempt;
  const receivedAt = new Date(dueAt + hoursAfterDue * hourMs);
  const repoUrl = `https://git.example.edu/muestra/${recording}.git`;
  const commit = createHash('sha1').update(recording).digest('hex');
  const { id: submissionId } = await tx.submission.create({
    data: { ...owner, repoUrl, commit, sourceId, receivedAt, authors: { create: { personId: owner.studentId } } },
  });
  const { seed, lane, device } = evidence;
  const run = await tx.run.create({
    data: {
      submissionId,
      number: 1,
      status: 'graded',
      step: 'examine',
      turn: 1,
      seed,
      lane,
      architecture: device.architecture,
      finishedAt: receivedAt,
    },
  });
  await tx.evidence.createMany({ data: { runId: run.id, body: evidence, graderVersion: version } });
  await addGrade(tx, { runId: run.id, reportNumber: 0, overdue: false });
  if (file) await tx.report.create({ data: { ...file, submissionId, number: 1, receivedAt: new Date() } });
  if (request) {
    await tx.regradeRequest.create({
      data: { submissionId, authorId: owner.studentId, rubric: 'code', message: request },
    });
  }
  const jobs = file ? await addReportJobs(tx, run, [1]) : [];
  await updateAuthorStandings(tx, submissionId, { kind: 'graded' }, { run: 1, lane });
  return jobs;
}

/** Creates the sample course, unless it exists. Its code was due a week ago, and its report is due in a week. */
export async function loadSampleClass(db: Database): Promise<{ courseId: number; jobs: Job[] }> {
  const loaded = (tx: Transaction) => tx.course.findFirst({ where: { sample: true, deleted: false } });
  const earlier = await loaded(db);
  if (earlier) return { courseId: earlier.id, jobs: [] };
  const prepared = await Promise.all(
    sampleStudents.map((attempts) => Promise.all(attempts.map((each) => prepare(db, each)))),
  );

  const tonight = new Date().setUTCHours(23, 59, 0, 0);
  const codeDue = tonight - weekMs;
  const reportDue = tonight + weekMs;
  const rules = rulesSchema.parse({
    code: { dueAt: new Date(codeDue).toISOString(), attempts: 5, latePercentPerDay: 10, latePercentAtMost: 50 },
    profiling: { dueAt: new Date(reportDue).toISOString(), attempts: 3 },
  });
  async function write(tx: Transaction) {
    await tx.$queryRaw`SELECT 1 FROM "Installation" FOR UPDATE`;
    const meanwhile = await loaded(tx);
    if (meanwhile) return { courseId: meanwhile.id, jobs: [] };
    const { id: courseId } = await tx.course.create({
      data: { name: 'Clase de muestra', sample: true, openEnrolment: false },
    });
    const isTaken = (await tx.assignment.count({ where: { slug: 'muestra' } })) > 0;
    const slug = isTaken ? `muestra-${randomUUID().slice(0, 8)}` : 'muestra';
    const { id: assignmentId } = await tx.assignment.create({
      data: { courseId, slug, title: 'EC4 (muestra)', rules },
    });
    const jobs: Job[] = [];
    for (const [index, attempts] of prepared.entries()) {
      const number = String(index + 1).padStart(2, '0');
      const login = `muestra-${number}`;
      const studentId = await personFor(tx, login);
      const details = { name: `Estudiante ${number}`, email: `${login}@example.edu`, section: index % 2 ? 'B' : 'A' };
      await tx.enrolment.create({ data: { courseId, personId: studentId, role: 'student', ...details } });
      for (const attempt of attempts) {
        jobs.push(...(await addAttempt(tx, { assignmentId, studentId }, attempt, codeDue)));
      }
    }
    return { courseId, jobs };
  }
  return db.$transaction(write, { timeout: 120_000 });
}
