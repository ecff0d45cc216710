// These tests run the real `warpgrade` on a simulated disk, which keeps only what was synced.
import { randomBytes } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { execaNode } from 'execa';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { packageRoot } from '../../workers/system/package-root.ts';
import { apiClient, eventually } from '../support/api-client.ts';
import { recording, unpackReleasedFolder } from '../support/format-1.ts';
import { type GitServer, startGitServer } from '../support/git-server.ts';
import { preparedGrader } from '../support/prepared-grader.ts';
import { type SimulatedDisk, simulatedDisk } from '../support/simulated-disk.ts';
import { temporaryFolder } from '../support/temporary-folder.ts';
import { adminToken, startWholeService } from '../support/whole-service.ts';

let git: GitServer;
let repoUrl: string;

beforeAll(async () => {
  git = await startGitServer();
  const repository = await git.repository();
  await repository.commit({ 'add.cu': 'add' });
  repoUrl = repository.url;
});

afterAll(() => git.close());

async function warpgradeOn(disk: SimulatedDisk, args: string[]) {
  const env = {
    ...disk.env,
    PATH: process.env.PATH,
    TMPDIR: await temporaryFolder(),
    WARPGRADE_ADMIN_TOKEN: adminToken,
    WARPGRADE_GIT_HOSTS: '127.0.0.1',
    // With no toolkit the service only takes submissions in, which is all that these tests need of it.
    CUDA_HOME: await temporaryFolder(),
  };
  const options = { env, extendEnv: false, reject: false, nodeOptions: ['--liftoff-only'] };
  const ended = execaNode(join(packageRoot, 'dist/services/cli/main.js'), args, options);
  onTestFinished(() => void ended.kill('SIGKILL'));
  return { ended };
}

async function serveOn(disk: SimulatedDisk, data: string) {
  const { ended } = await warpgradeOn(disk, ['serve', '--data', data, '--port', '0']);
  const url = await new Promise<string>((resolve, reject) => {
    createInterface(ended.stderr).on('line', (line) => {
      const address = /listening on (\S+);/.exec(line)?.[1];
      if (address) resolve(address);
    });
    void ended.then(({ stderr }) => reject(new Error(`The service did not start: ${stderr}`)));
  });
  return { ended, api: apiClient(url) };
}

async function reopen(WARPGRADE_DATA: string) {
  const service = await startWholeService({ WARPGRADE_DATA }, preparedGrader());
  onTestFinished(service.close);
  return apiClient(service.url);
}

it('syncs the log before it answers 202, and answers none once the disk fails', async () => {
  const disk = await simulatedDisk();
  await unpackReleasedFolder(disk.root);
  const { ended, api } = await serveOn(disk, disk.root);
  const start = (await disk.journal()).length;
  await api.submit(repoUrl);
  await eventually(async () => expect(await disk.journal()).toContain('answer 202'));
  const events = (await disk.journal()).slice(start);
  const beforeAnswer = events.slice(0, events.indexOf('answer 202'));
  const onLog = beforeAnswer.filter((event) => event.includes('/pg_wal/')).map((event) => event.split(' ')[0]);
  expect(onLog.slice(-2)).toEqual(['write', 'sync']);

  await disk.breakDown();
  await expect(api.submit(repoUrl, { student: 'beto' })).rejects.toThrow();
  expect(await ended).toMatchObject({ exitCode: 1, stderr: expect.stringMatching(/has stopped.*\n.*could not fsync/) });
});

it('loses nothing of a new installation when the power goes at the instant of a 202', async () => {
  const disk = await simulatedDisk();
  const data = join(disk.root, 'not', 'made', 'yet');
  const { ended, api } = await serveOn(disk, data);
  const key = await readFile(join(data, 'secret.key'), 'utf8');
  const receipts = await Promise.all(['a', 'b', 'c'].map((student) => api.submit(repoUrl, { student })));
  const pdf = Buffer.concat([Buffer.from('%PDF-1.7\n'), randomBytes(2 ** 21)]);
  await disk.killAtNext202();
  const fields = { assignment: 'ec4', student: 'last', repoUrl };
  const last = await api.post('/api/v1/submissions').field(fields).attach('report', pdf, 'informe.pdf').expect(202);
  expect((await ended).signal).toBe('SIGKILL');
  await disk.cutPower();
  // A real disk may also keep a name whose content never arrived.
  await writeFile(join(data, 'postgres', 'postmaster.pid'), '');

  const after = await reopen(data);
  for (const { id } of receipts) expect((await after.settled(id)).status).toBe('graded');
  const kept = await after.get(`/api/v1/submissions/${last.body.id}/reports/1/file.pdf`).responseType('blob');
  expect(pdf.equals(kept.body)).toBe(true);
  expect(await readFile(join(data, 'secret.key'), 'utf8')).toBe(key);
});

it('keeps a folder that was never synced, what a checkpoint wrote to it, and its backup', async () => {
  const disk = await simulatedDisk();
  const data = join(disk.root, 'data');
  await unpackReleasedFolder(data);
  const { ended, api } = await serveOn(disk, data);
  const { id } = await api.submit(repoUrl);
  // Stopping makes a checkpoint, after which the submission is only in the tables' files.
  ended.kill('SIGTERM');
  await ended;
  await disk.cutPower();

  const backupDisk = await simulatedDisk();
  const file = join(backupDisk.root, 'backup.gz');
  const backup = await warpgradeOn(backupDisk, ['backup', '--data', data, file]);
  expect((await backup.ended).stderr).toMatch(/^Saved \d+ rows/);
  await backupDisk.cutPower();
  expect(await readFile(join(data, 'secret.key'), 'utf8')).toBe(recording.secretKey);

  const newDisk = await simulatedDisk();
  const restored = join(newDisk.root, 'restored');
  const restore = await warpgradeOn(newDisk, ['restore', '--data', restored, file]);
  expect((await restore.ended).stderr).toMatch(/^Restored \d+ rows/);
  await newDisk.cutPower();

  const after = await reopen(restored);
  expect((await after.settled(id)).status).toBe('graded');
  await after.get(recording.report.path).expect(200);
});
