// A deadline's rush on the API alone, with real Postgres and Redis: `npm run bench deadline [students] [etag|plain]`.
import { cpus, loadavg } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { issueToken } from '../../services/accounts/tokens.ts';
import { loadConfig } from '../../services/runtime/config.ts';
import { createLog } from '../../services/runtime/log.ts';
import { openStore, type Store } from '../../services/storage/open-store.ts';
import { statusKey } from '../../services/submissions/status-key.ts';
import { startPostgres, startRedis } from '../support/storage-servers.ts';
import { fillClass, gradeByCopy, sampleGrades } from './load/large-class.ts';
import { type Answer, type Line, openLine } from './load/line.ts';
import { type Planned, runOpenLoop, summarise } from './load/open-loop.ts';
import { startServe } from './load/serve-process.ts';

const students = Number(process.argv[2] ?? 2000);
const modes = process.argv[3] ? [process.argv[3]] : ['etag', 'plain'];
const submissions = 500;
const rushMs = 10_000;
const leadInMs = 10_000;
/** These submissions warm the process up, as earlier ones would have before a real deadline. */
const earlySubmissions = 100;
const target = { p99Ms: 100, mebibytes: 300 };

/** 1,000 polls a second: every 2 s for 2,000 students, and for a larger class less often. */
const pollEveryMs = students;
const mostLines = 2000;

interface Student {
  login: string;
  token: string;
  path: string;
  etag?: string | undefined;
}

/** Each student polls their newest submission, and those who will submit get a token of their own. */
async function readStudents({ db, statusSecret }: Store): Promise<Student[]> {
  const rows = await db.$queryRaw<{ id: string; personId: number; login: string }[]>`
    SELECT DISTINCT ON (p.id) s.id::text, p.id AS "personId", p."externalId" AS login
    FROM "Submission" s JOIN "Person" p ON p.id = s."studentId" WHERE s."assignmentId" = 1
    ORDER BY p.id, s."receivedAt" DESC`;
  const all: Student[] = [];
  for (const [index, { id, personId, login }] of rows.entries()) {
    const submits = index % Math.floor(students / submissions) === 0;
    const token = submits ? (await issueToken(db, { personId, kind: 'api' })).secret : '';
    all.push({ login, token, path: `/api/v1/status/${statusKey(statusSecret, id)}` });
  }
  return all;
}

const ask = (line: Line, request: string) => new Promise<Answer>((resolve) => line.send(request, resolve));

function planPolls(all: Student[], port: number, lines: Line[], withEtag: boolean): Planned[] {
  return all.flatMap((student, index) => {
    async function send(): Promise<Answer> {
      const line = lines[index % mostLines] ?? openLine(port);
      lines[index % mostLines] = line;
      const condition = withEtag && student.etag ? `If-None-Match: ${student.etag}\r\n` : '';
      const answer = await ask(line, `GET ${student.path} HTTP/1.1\r\nHost: bench\r\n${condition}\r\n`);
      student.etag = /etag: (\S+)/.exec(answer.head)?.[1];
      return answer;
    }
    const first = Math.random() * pollEveryMs;
    const times = Array.from({ length: Math.ceil((leadInMs + rushMs - first) / pollEveryMs) }, (_, n) => n);
    return times.map((n) => ({ atMs: first + n * pollEveryMs, kind: 'poll', send }));
  });
}

/** Plans submissions at random moments, each on a new connection. The student then polls the new submission. */
function planSubmissions(all: Student[], port: number): Planned[] {
  const senders = all.filter(({ token }) => token).slice(0, submissions);
  const early = senders.slice(0, earlySubmissions).map((student) => ({ student, atMs: Math.random() * leadInMs }));
  const rushed = senders.map((student) => ({ student, atMs: leadInMs + Math.random() * rushMs }));
  return [...early, ...rushed].map(({ student, atMs }) => ({
    atMs,
    kind: 'submit',
    async send() {
      const { login, token } = student;
      const body = JSON.stringify({
        assignment: 'ec4',
        student: login,
        repoUrl: `https://git.example.edu/${login}.git`,
      });
      const headers = `Authorization: Bearer ${token}\r\nContent-Type: application/json\r\nContent-Length: ${body.length}`;
      const line = openLine(port);
      const answer = await ask(line, `POST /api/v1/submissions HTTP/1.1\r\nHost: bench\r\n${headers}\r\n\r\n${body}`);
      line.close();
      student.path = /\/api\/v1\/status\/[^"]+/.exec(answer.start)?.[0] ?? student.path;
      return answer;
    },
  }));
}

/** Stands in for the workers: a grade a second, so that every place in the queue keeps changing. */
async function keepGrading({ db }: Store, samples: number[], signal: AbortSignal): Promise<void> {
  const worker = { id: crypto.randomUUID(), host: 'bench', lane: 'gpu', slots: 8, seenAt: new Date() } as const;
  await db.worker.create({ data: worker });
  while (await sleep(1000, true, { signal }).catch(() => false)) {
    const [next] = await db.$queryRaw<{ id: number }[]>`SELECT min(id) AS id FROM "Run" WHERE status = 'queued'`;
    if (next) await gradeByCopy(db, [next.id], samples);
  }
  await db.worker.delete({ where: { id: worker.id } });
}

async function rush(env: Record<string, string>, store: Store, samples: number[], mode: string): Promise<boolean> {
  const all = await readStudents(store);
  const before = await store.db.submission.count();
  const api = await startServe(env);
  const port = Number(new URL(api.url).port);
  const lines = [] as Line[];
  const stop = new AbortController();
  try {
    const grading = keepGrading(store, samples, stop.signal);
    const plan = [...planPolls(all, port, lines, mode === 'etag'), ...planSubmissions(all, port)];
    const cpuAtRush = sleep(leadInMs).then(api.cpuSeconds);
    const timed = await runOpenLoop(plan);
    const cpuSeconds = api.cpuSeconds() - (await cpuAtRush);
    stop.abort();
    await grading;

    const row = (of: string, inRush: boolean) =>
      summarise(timed.filter(({ kind, atMs }) => kind === of && atMs >= leadInMs === inRush));
    const table = {
      'cold start: polls': row('poll', false),
      'cold start: submissions': row('submit', false),
      'rush: polls': row('poll', true),
      'rush: submissions': row('submit', true),
    };
    const stored = (await store.db.submission.count()) - before;
    const mebibytes = api.peakMebibytes();
    console.log(`\n${students} students, ${mode === 'etag' ? 'with' : 'without'} If-None-Match`);
    console.table(table);
    console.log(
      `${stored} submissions stored. API: ${mebibytes} MiB at most, ${cpuSeconds.toFixed(1)} s of CPU in the rush.`,
    );
    const rows = [table['rush: polls'], table['rush: submissions']];
    const isQuick = rows.every((row) => row.errors === 0 && row['p99 ms'] < target.p99Ms);
    return isQuick && stored === earlySubmissions + submissions && mebibytes < target.mebibytes;
  } finally {
    stop.abort();
    for (const line of lines) line?.close();
    await api.close();
  }
}

const [postgres, redis] = await Promise.all([startPostgres({ durable: true }), startRedis()]);
try {
  const env = { DATABASE_URL: postgres.url, REDIS_URL: redis.url };
  const store = await openStore(loadConfig(env).storage, createLog('silent'));
  try {
    const samples = await sampleGrades(store.db);
    await fillClass(store.db, { students, attempts: 3, queued: students / 2 }, samples);
    for (const mode of modes) {
      const verdict = (await rush(env, store, samples, mode)) ? 'met' : 'MISSED';
      console.log(`Target (p99 under ${target.p99Ms} ms, under ${target.mebibytes} MiB): ${verdict}`);
      // The next mode starts from the same class.
      await store.db.$transaction([
        store.db.run.deleteMany({ where: { step: 'checkout' } }),
        store.db.authorship.deleteMany({ where: { submission: { commit: null } } }),
        store.db.submission.deleteMany({ where: { commit: null } }),
      ]);
    }
  } finally {
    await store.close();
  }
  console.log(
    `\n${cpus().length} cores, shared with Postgres, Redis and this program. Load: ${loadavg()[0]?.toFixed(1)}`,
  );
} finally {
  await Promise.all([postgres.close(), redis.close()]);
}
