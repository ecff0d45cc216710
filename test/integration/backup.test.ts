import { randomBytes } from 'node:crypto';
import { createWriteStream, existsSync } from 'node:fs';
import { mkdtemp, readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import type { PgQueryable } from 'bullmq';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { readTables } from '../../services/backup/catalogue.ts';
import { backupCommand, restoreCommand } from '../../services/backup/commands.ts';
import { dump } from '../../services/backup/dump.ts';
import { packColumns } from '../../services/courses/stored-packs.ts';
import { loadConfig } from '../../services/runtime/config.ts';
import { createLog } from '../../services/runtime/log.ts';
import { saveBytes } from '../../services/storage/artefacts.ts';
import { lockFolder } from '../../services/storage/folder-lock.ts';
import { appliedMigrations, applyMigrations, knownMigrations } from '../../services/storage/migrate.ts';
import { openStore } from '../../services/storage/open-store.ts';
import { connectToPostgres } from '../../services/storage/server-storage.ts';
import { resultCacheOf } from '../../services/submissions/runs/result-cache.ts';
import { finishExamination } from '../../services/submissions/runs/runs.ts';
import { preparedEvidence } from '../support/prepared-grader.ts';
import { samplePack } from '../support/sample-pack.ts';
import { builtFor, pinnedRun } from '../support/store-fixture.ts';
import { createTestStorage, type TestStorage } from '../support/test-storage.ts';

const log = createLog('silent');
const key = randomBytes(32).toString('base64');
let storage: TestStorage;
let folder: string;
let backup: string;
let databases = 0;

async function run(
  command: typeof backupCommand,
  file: string,
  env: NodeJS.ProcessEnv,
  data?: string,
): Promise<string> {
  const told: string[] = [];
  await command(file, { data, env, tell: (text) => void told.push(text) });
  return told.join('\n');
}

async function sessionAt(url = storage.env.DATABASE_URL ?? '') {
  const session = await connectToPostgres(url);
  onTestFinished(() => session.end());
  return session;
}

async function newDatabase() {
  const name = `restored_${++databases}`;
  await (await sessionAt()).query(`CREATE DATABASE ${name}`);
  const DATABASE_URL = new URL(name, storage.env.DATABASE_URL).href;
  return { env: { DATABASE_URL }, session: await sessionAt(DATABASE_URL) };
}

/** Reads the database in a different way than a backup does, so that the two do not share a mistake. */
async function contentsOf(session: PgQueryable) {
  const contents: Record<string, unknown[]> = {};
  for (const table of (await readTables(session)).keys()) {
    contents[table] = (await session.query(`SELECT md5(own::text) FROM "${table}" own ORDER BY 1`)).rows;
  }
  const sequences = await session.query('SELECT sequencename, last_value FROM pg_sequences ORDER BY 1');
  return { ...contents, _prisma_migrations: await appliedMigrations(session), sequences: sequences.rows };
}

beforeAll(async () => {
  [storage, folder] = await Promise.all([createTestStorage('servers'), mkdtemp(join(tmpdir(), 'warpgrade-test-'))]);
  const env = { ...storage.env, WARPGRADE_SECRET_KEY: key };
  const { db, vault, close } = await openStore(loadConfig(env).storage, log);
  const examined = await builtFor(db, await pinnedRun(db, 'Muñoz \\N "😀", {NULL}'), 'gpu', 'sm_90');
  await finishExamination(db, examined, preparedEvidence('line\n\ttab \u2028'), { study: true });
  await pinnedRun(db, 'waiting');
  const pack = samplePack('', { 'starter/data.bin': randomBytes(1000) });
  await db.assignment.update({ where: { id: 1 }, data: await packColumns(db, pack) });
  await saveBytes(db, randomBytes(5 * 2 ** 20 + 1));
  await db.otherMark.create({ data: { assignmentId: 1, personId: 2, points: 0.1 + 0.2 } });
  await db.gitCredential.create({
    data: { courseId: 1, origin: 'o', kind: 'token', sealed: vault.seal('s3cret', 'p') },
  });
  await resultCacheOf(db, 2, { afresh: false }).put('key', Buffer.from('only saves time'));
  backup = join(folder, 'first.gz');
  expect(await run(backupCommand, backup, env)).toMatch(/not their key.*WARPGRADE_SECRET_KEY/);
  await db.artefact.deleteMany({ where: { cacheEntry: { isNot: null } } });
  await close();
});

afterAll(async () => {
  await storage.close();
  await rm(folder, { recursive: true });
});

it('moves every row and sequence from Postgres to embedded storage and back, without the key', async () => {
  expect((await stat(backup)).mode & 0o777).toBe(0o600);
  expect(String(gunzipSync(await readFile(backup)))).not.toContain(key);
  const data = join(folder, 'data');
  const second = join(folder, 'second.gz');
  const target = await newDatabase();
  expect(await run(restoreCommand, backup, storage.env, data)).toMatch(/WARNING.*without their key/);
  await writeFile(join(data, 'secret.key'), key);
  await expect(run(restoreCommand, backup, {}, data)).rejects.toThrow(/is not empty/);
  const unlock = lockFolder(data);
  for (const command of [backupCommand, restoreCommand]) {
    await expect(run(command, backup, {}, data)).rejects.toThrow(/Another Warpgrade is using/);
  }
  unlock();

  await run(backupCommand, second, {}, data);
  expect(await run(restoreCommand, second, { ...target.env, WARPGRADE_SECRET_KEY: key })).not.toMatch(/WARNING/);
  expect(await contentsOf(target.session)).toEqual(await contentsOf(await sessionAt()));
  await expect(target.session.query('DELETE FROM "Course"')).rejects.toThrow(/foreign key/);
  await expect(run(restoreCommand, second, target.env)).rejects.toThrow(/is not empty/);
});

it('takes a backup of an older schema through the migrations, and names a table that is not ours', async () => {
  const old = await newDatabase();
  const target = await newDatabase();
  const file = join(folder, 'old.gz');
  await applyMigrations(old.session, ['0001_initial']);
  await old.session.query(`INSERT INTO "Course" (name) VALUES ('Old'); CREATE TABLE notes AS SELECT 1 AS one`);
  await dump(old.session, undefined, createWriteStream(file));
  expect(await appliedMigrations(old.session)).toEqual(['0001_initial']);

  expect(await run(restoreCommand, file, target.env)).toMatch(/not Warpgrade's: notes/);
  expect(await appliedMigrations(target.session)).toEqual(await knownMigrations());
  const { rows } = await target.session.query(`INSERT INTO "Course" (name) VALUES ('New') RETURNING id`);
  expect(rows).toEqual([{ id: 2 }]);
});

it('refuses a file that is not whole, not ours or too new, and leaves the database empty', async () => {
  const { env, session } = await newDatabase();
  const file = join(folder, 'bad.gz');
  const whole = await readFile(backup);
  const text = String(gunzipSync(whole));
  const packed = (changed: string) => gzipSync(changed, { level: 0 });
  const cases: [Buffer, RegExp][] = [
    [whole.subarray(0, whole.length - 3), /cut short/],
    [whole.subarray(0, 100), /cut short/],
    [packed(text.slice(0, text.lastIndexOf('{"kind":"end"'))), /cut short/],
    [Buffer.concat([whole.subarray(0, -8), Buffer.alloc(8)]), /damaged/],
    [Buffer.from('%PDF-1.7'), /not a Warpgrade backup/],
    [packed('-- PostgreSQL database dump\n'), /not a Warpgrade backup/],
    [packed(text.replace('"version":1', '"version":2')), /format 2, from a newer Warpgrade/],
    [packed(text.replace('0001_initial', '9999_future')), /newer Warpgrade.*9999_future/],
  ];
  for (const [bytes, cause] of cases) {
    await writeFile(file, bytes);
    await expect(run(restoreCommand, file, env)).rejects.toThrow(cause);
    expect((await readTables(session)).size).toBe(0);
  }
});

it('never replaces another file, nor an earlier backup with a failed one', async () => {
  const notes = join(folder, 'notes.txt');
  const nowhere = join(folder, 'nowhere');
  const before = await readFile(backup);
  await writeFile(notes, 'notes');
  await expect(run(backupCommand, notes, storage.env)).rejects.toThrow(/is no backup/);
  await expect(run(backupCommand, backup, {}, nowhere)).rejects.toThrow(/holds no Warpgrade data/);
  await expect(run(backupCommand, backup, (await newDatabase()).env)).rejects.toThrow(/no Warpgrade installation/);
  expect(before.equals(await readFile(backup))).toBe(true);
  expect([existsSync(nowhere), (await readdir(folder)).filter((name) => name.endsWith('.partial'))]).toEqual([
    false,
    [],
  ]);
});
