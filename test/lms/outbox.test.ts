import { execaNode } from 'execa';
import pg from 'pg';
import { expect, it, onTestFinished } from 'vitest';
import { evidenceSchema } from '../../core/evidence/evidence.ts';
import { updateStandingsInGroups } from '../../services/grades/standings/update-standings.ts';
import { addGrade } from '../../services/grades/stored-grades.ts';
import { loadConfig } from '../../services/runtime/config.ts';
import { createLog } from '../../services/runtime/log.ts';
import { openStore } from '../../services/storage/open-store.ts';
import { apiClient, eventually } from '../support/api-client.ts';
import { captured } from '../support/captured-tools.ts';
import { compiledProgram } from '../support/compiled-program.ts';
import { createTestStorage } from '../support/test-storage.ts';
import { lmsEnv } from './campus.ts';
import { startCanvas } from './stand-ins/canvas.ts';

const students = Array.from({ length: 200 }, (_, i) => ({
  id: String(1000 + i),
  name: `Student ${i}`,
  login_id: `s${i}`,
}));
const daysLate = (index: number) => index % 5;
const dueAt = '2026-03-01T23:59Z';

/** The model submission's grade for each student, handed in up to four days late at 10 % a day. */
async function seedClass(env: Record<string, string>): Promise<void> {
  const { db, close } = await openStore(loadConfig(env).storage, createLog('silent'));
  await db.assignment.update({ where: { id: 1 }, data: { rules: { code: { dueAt, latePercentPerDay: 10 } } } });
  const people = await db.person.createManyAndReturn({
    data: students.map(({ login_id }) => ({ externalId: login_id })),
  });
  await db.enrolment.createMany({ data: people.map(({ id }) => ({ courseId: 1, personId: id, role: 'student' })) });
  const submissions = await db.submission.createManyAndReturn({
    data: people.map(({ id }, i) => ({
      assignmentId: 1,
      studentId: id,
      repoUrl: 'https://git.example.edu/ec4',
      receivedAt: new Date(Date.parse(dueAt) + daysLate(i) * 86_400_000),
    })),
  });
  await db.authorship.createMany({
    data: submissions.map(({ id, studentId }) => ({ submissionId: id, personId: studentId })),
  });
  const runs = await db.run.createManyAndReturn({
    data: submissions.map(({ id }) => ({
      submissionId: id,
      number: 1,
      status: 'graded',
      step: 'examine',
      seed: 'seed',
      turn: 1,
    })),
  });
  const runId = runs[0]?.id ?? 0;
  await db.evidence.create({
    data: { runId, graderVersion: 'test', body: evidenceSchema.parse(JSON.parse(captured('evidence/model.json'))) },
  });
  await addGrade(db, { runId, reportNumber: 0, overdue: false });
  await db.$executeRaw`
    INSERT INTO "Grade" SELECT (json_populate_record(g, json_build_object('id', 1000 + r.id, 'runId', r.id, 'submissionId', r."submissionId"))).*
    FROM "Grade" g, "Run" r WHERE r.id <> ${runId}`;
  await updateStandingsInGroups(
    db,
    1,
    people.map(({ id }) => id),
    { kind: 'graded' },
  );
  await close();
}

it('brings 200 grades through a Canvas that fails a third of its calls, and a kill, with one comment each', async () => {
  const [storage, canvas, program] = await Promise.all([
    createTestStorage('servers'),
    startCanvas(),
    compiledProgram('test/support/hanging-service.ts'),
  ]);
  onTestFinished(async () => {
    await Promise.all([canvas.close(), program.remove(), storage.close()]);
  });
  await seedClass(storage.env);
  canvas.users.push(...students);
  async function start() {
    const child = execaNode(program.path, {
      env: { PATH: process.env.PATH, ...storage.env, ...lmsEnv },
      extendEnv: false,
      ipc: true,
      reject: false,
      stderr: 'inherit',
    });
    const kill = async () => {
      child.kill('SIGKILL');
      await child;
    };
    onTestFinished(kill);
    return { child, kill, admin: apiClient(String(await child.getOneMessage())) };
  }
  const first = await start();
  const connection = { kind: 'canvas', baseUrl: canvas.baseUrl, token: canvas.token, remoteCourse: '12' };
  const at = `/api/v1/courses/1/connections/${(await first.admin.post('/api/v1/courses/1/connections', connection).expect(201)).body.id}`;
  await first.admin.post(`${at}/roster`).expect(200, { added: 0, matched: 200, doubtful: [] });

  const commented = () => [...canvas.cells.values()].filter(({ comments }) => comments.length > 0).length;
  const tally = { calls: 0, failed: 0, atKill: 0 };
  let seed = 1;
  canvas.server.meddle = async (answer, { url, body }) => {
    if (url.pathname.endsWith('/assignments')) return answer();
    seed = (seed * 48_271) % 2_147_483_647;
    const roll = Math.floor(seed / 1000) % 12;
    tally.calls++;
    if (roll < 4) tally.failed++;
    // Half of the failures come after Canvas has done what was asked.
    if (roll < 2) return { status: roll === 0 ? 503 : 429 };
    const said = await answer();
    if (!tally.atKill && body.includes('text_comment') && commented() >= 100) {
      tally.atKill = commented();
      await first.kill();
    }
    if (roll === 2) return null;
    return roll === 3 ? { status: 502 } : said;
  };
  await first.admin
    .post(`${at}/links`, { assignment: 'ec4', activity: '4', column: 'code', intake: false })
    .expect(201);
  expect((await first.child).signal).toBe('SIGKILL');
  expect(commented()).toBeLessThan(110);

  // Stands in for the five minutes after which the dead process's leases end.
  const db = new pg.Client(storage.env.DATABASE_URL);
  await db.connect();
  const leases = await db.query(`UPDATE "Parcel" SET "leaseUntil" = '2000-01-01' WHERE "leaseUntil" IS NOT NULL`);
  await db.end();
  expect(leases.rowCount).toBeGreaterThan(0);
  const { admin } = await start();
  await eventually(() => expect(commented()).toBe(200));
  await eventually(async () => {
    const rows: { state: string }[] = (await admin.get('/api/v1/assignments/ec4/sync').expect(200)).body;
    expect(rows.map(({ state }) => state)).toEqual(Array(200).fill('sent'));
  });
  expect(students.map(({ id }) => [canvas.cells.get(id)?.score, canvas.cells.get(id)?.comments.length])).toEqual(
    students.map((_, i) => [20 - 2 * daysLate(i), 1]),
  );
  expect(tally.failed / tally.calls).toBeCloseTo(1 / 3, 1);
});
