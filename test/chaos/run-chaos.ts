import { chmod, mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { type Grade, gradeSchema } from '../../core/grade/grade.ts';
import { connectToPostgres } from '../../services/storage/server-storage.ts';
import { receiptSchema } from '../../services/submissions/contract.ts';
import { withScratch } from '../../workers/system/scratch.ts';
import { startGitServer } from '../support/git-server.ts';
import { type Deployment, deploy, token } from './deployment.ts';
import { type Fault, inflict } from './faults.ts';
import { type HandIn, realHandIns, recordReport, replayedHandIns } from './hand-ins.ts';

export interface Chaos {
  /** The compiled `process.ts`. */
  program: string;
  seed: string;
  submissions: number;
  grader: 'replaying' | 'real';
  faults: Fault[];
  /** How long the queues may take to empty. This limit only catches a hang. */
  patienceMs: number;
}

export interface Outcome {
  /** The guarantees that were broken. Empty when all held. */
  problems: string[];
  /** Requests that got no acknowledgement and were sent again. */
  unacknowledged: number;
  seconds: { undisturbed: number; faults: number; recovery: number };
  /** How often each line was logged in either half. */
  logged: Record<'undisturbed' | 'disturbed', Map<string, number>>;
}

const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };

/**
 * Sends each submission until it is acknowledged, spread over `overMs`. Every try uses another student, because a try
 * whose answer was lost may have been stored, and the retry would supersede it.
 */
async function submitAll({ url }: Deployment, handIns: HandIn[], name: string, overMs: number, untilMs: number) {
  let unacknowledged = 0;
  async function submit(handIn: HandIn, index: number): Promise<string> {
    await sleep((overMs * index) / handIns.length);
    for (let tries = 0; performance.now() < untilMs; tries++, unacknowledged++, await sleep(1000)) {
      const body = JSON.stringify({ assignment: 'ec4', student: `${name}-${index}-${tries}`, ...handIn });
      const receipt = await fetch(`${url}/api/v1/submissions`, { method: 'POST', headers, body })
        .then(async (response) => (response.status === 202 ? receiptSchema.parse(await response.json()) : null))
        .catch(() => null);
      if (receipt) return receipt.id;
    }
    throw new Error(`Submission ${index} was never acknowledged`);
  }
  const ids = await Promise.all(handIns.map(submit));
  return { ids, unacknowledged };
}

async function ask<Row extends object>({ databaseUrl }: Deployment, text: string, values: unknown[] = []) {
  const session = await connectToPostgres(databaseUrl);
  return (await session.query<Row>(text, values).finally(() => session.end())).rows;
}

async function untilIdle(deployment: Deployment, patienceMs: number): Promise<boolean> {
  const unfinished = `
    SELECT FROM "Run" WHERE status IN ('queued', 'running') UNION ALL SELECT FROM "Reading" WHERE status = 'queued'
    UNION ALL SELECT FROM "Study" WHERE status = 'queued' LIMIT 1`;
  for (const until = performance.now() + patienceMs; performance.now() < until; await sleep(500)) {
    if ((await ask(deployment, unfinished)).length === 0) return true;
  }
  return false;
}

/**
 * Only the decisions are compared, because the real grader draws new data each time and its messages quote the data.
 */
const decisionsIn = ({ lane, tasks, findings, rubrics, ec4 }: Grade) => ({
  lane,
  ec4,
  tasks: tasks.map(({ id, status, kernel, file, line }) => ({ id, status, kernel, file, line })),
  findings: findings.map(({ code, task, file, line }) => ({ code, task, file, line })),
  criteria: rubrics.flatMap(({ criteria }) => criteria.map(({ id, level, points }) => ({ id, level, points }))),
});

/** What the API says of a submission, and how many of each thing the database holds for it. */
async function resultOf(deployment: Deployment, id: string, grader: Chaos['grader']) {
  const response = await fetch(`${deployment.url}/api/v1/submissions/${id}`, { headers });
  const { status, commit, error, studyStatus, gradeId, grade } = Object(await response.json());
  const [counts] = await ask<{ grades: number; counting: number }>(
    deployment,
    `SELECT (SELECT count(*)::int FROM "Run" WHERE "submissionId" = s.id) AS runs,
       (SELECT count(*)::int FROM "Grade" WHERE "submissionId" = s.id) AS grades,
       (SELECT count(*)::int FROM "AuditEvent" WHERE "submissionId" = s.id AND kind = 'graded') AS events,
       (SELECT count(*)::int FROM "Standing" WHERE "personId" = s."studentId" AND rubric = 'code'
         AND (body->'counted'->>'gradeId')::int = $2) AS counting
     FROM "Submission" s WHERE id = $1`,
    [id, gradeId],
  );
  const whole = gradeSchema.nullish().parse(grade);
  return {
    status,
    commit,
    error,
    studyStatus,
    ...counts,
    grade: whole && grader === 'real' ? decisionsIn(whole) : whole,
  };
}

async function compare(deployment: Deployment, calm: string[], shaken: string[], grader: Chaos['grader']) {
  const problems: string[] = [];
  for (const [index, id] of shaken.entries()) {
    const expected = await resultOf(deployment, calm[index] ?? '', grader);
    const found = await resultOf(deployment, id, grader);
    const { grade, ...outline } = found;
    if (found.status !== 'graded' || found.grades !== 1 || found.counting !== 1 || !grade) {
      problems.push(`Submission ${index} has not exactly one grade: ${JSON.stringify(outline)}`);
    } else if (!isDeepStrictEqual(found, expected)) {
      problems.push(`Submission ${index} differs: ${JSON.stringify(found)} against ${JSON.stringify(expected)}`);
    }
  }
  return problems;
}

function tally(lines: Deployment['logged']): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { msg } of lines) counts.set(msg, (counts.get(msg) ?? 0) + 1);
  return counts;
}

async function bothHalves(deployment: Deployment, handIns: HandIn[], chaos: Chaos): Promise<Outcome> {
  const { faults, patienceMs, grader } = chaos;
  let lapStart = performance.now();
  function lap(): number {
    const began = lapStart;
    lapStart = performance.now();
    return (lapStart - began) / 1000;
  }

  const calm = await submitAll(deployment, handIns, 'calm', 20 * handIns.length, performance.now() + patienceMs);
  if (!(await untilIdle(deployment, patienceMs))) throw new Error('The undisturbed half did not finish');
  const undisturbed = lap();
  const calmLines = deployment.logged.splice(0);

  const overMs = 0.8 * (faults.at(-1)?.atMs ?? 0);
  const [shaken] = await Promise.all([
    submitAll(deployment, handIns, 'shaken', overMs, performance.now() + overMs + patienceMs),
    inflict(deployment, faults),
  ]);
  const underFaults = lap();
  const isIdle = await untilIdle(deployment, patienceMs);
  const recovery = lap();

  const spent = deployment.logged.filter(({ msg }) => msg === 'step failed');
  return {
    problems: [
      ...(isIdle ? [] : ['Some work was never finished']),
      ...deployment.crashes.map((said) => `A process ended by itself: ${said}`),
      ...spent.map((line) => `A fault cost an attempt: ${JSON.stringify(line)}`),
      ...(await compare(deployment, calm.ids, shaken.ids, grader)),
    ],
    unacknowledged: shaken.unacknowledged,
    seconds: { undisturbed, faults: underFaults, recovery },
    logged: { undisturbed: tally(calmLines), disturbed: tally(deployment.logged) },
  };
}

/** Grades the same commits twice on one deployment, first undisturbed and then under the faults, and compares. */
export function runChaos(chaos: Chaos): Promise<Outcome> {
  const { program, seed, submissions, grader } = chaos;
  return withScratch(async (folder) => {
    // Whatever killed workers leave behind is removed with this folder. The sandbox's own user must be able to enter
    // it.
    const temporary = join(folder, 'tmp');
    await mkdir(temporary);
    await Promise.all([chmod(folder, 0o711), chmod(temporary, 0o711)]);
    const git = await startGitServer();
    try {
      const isReal = grader === 'real';
      const handIns = await (isReal ? realHandIns(git, submissions) : replayedHandIns(git, seed, submissions));
      const deployment = await deploy(program, isReal ? [] : [await recordReport(folder)], temporary);
      return await bothHalves(deployment, handIns, chaos).finally(deployment.close);
    } finally {
      await git.close();
    }
  });
}
