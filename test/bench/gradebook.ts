// Times the gradebook and its neighbours over HTTP, for a large class: `npm run bench gradebook [students] [attempts]`.
import { loadavg } from 'node:os';
import { loadConfig } from '../../services/runtime/config.ts';
import { createLog } from '../../services/runtime/log.ts';
import { openStore } from '../../services/storage/open-store.ts';
import { createTestStorage } from '../support/test-storage.ts';
import { fillClass, sampleGrades } from './load/large-class.ts';
import { startServe } from './load/serve-process.ts';

const students = Number(process.argv[2] ?? 2000);
const attempts = Number(process.argv[3] ?? 3);
const rounds = 5;
const token = 'bench-token-0123456789';

async function timed(url: string, body?: object): Promise<{ ms: number; kibibytes: number }> {
  const start = performance.now();
  const response = await fetch(url, {
    headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
    ...(body && { method: 'PUT', body: JSON.stringify(body) }),
  });
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  const kibibytes = Math.round((await response.arrayBuffer()).byteLength / 1024);
  return { ms: Math.round(performance.now() - start), kibibytes };
}

const storage = await createTestStorage('servers');
try {
  const { db, close } = await openStore(loadConfig(storage.env).storage, createLog('silent'));
  await fillClass(db, { students, attempts, queued: 0 }, await sampleGrades(db)).finally(close);

  const api = await startServe({ ...storage.env, WARPGRADE_ADMIN_TOKEN: token });
  try {
    const assignment = `${api.url}/api/v1/assignments/ec4`;
    const table: Record<string, object> = {};
    for (const route of ['gradebook', 'overview', 'review-queue', 'grades.csv', 'moodle.csv?column=code']) {
      const answers = [];
      for (let round = 0; round < rounds; round++) answers.push(await timed(`${assignment}/${route}`));
      const times = answers.map(({ ms }) => ms).sort((a, b) => a - b);
      const median = times[rounds >> 1];
      const KiB = answers[0]?.kibibytes;
      table[route] = { 'median ms': median, 'slowest ms': times.at(-1), KiB, 'peak MiB': api.peakMebibytes() };
    }
    const { ms } = await timed(assignment, { title: 'EC4', rules: { code: { counts: 'best' } } });
    table['a change of rules'] = { 'slowest ms': ms, 'peak MiB': api.peakMebibytes() };
    console.log(`${students} students with ${attempts} graded submissions each`);
    console.table(table);
  } finally {
    await api.close();
  }
  console.log(`Load average: ${loadavg()[0]?.toFixed(1)}`);
} finally {
  await storage.close();
}
