// Guards every migration: what the first release stored must look the same through today's API. New fields are allowed.
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { restoreCommand } from '../../services/backup/commands.ts';
import { csrfHeader } from '../../services/http/route.ts';
import { apiClient } from '../support/api-client.ts';
import { recording, releasedBackup, unpackReleasedFolder } from '../support/format-1.ts';
import { startGitServer } from '../support/git-server.ts';
import { recordedGrader } from '../support/recorded-grader.ts';
import { temporaryFolder } from '../support/temporary-folder.ts';
import { createTestStorage } from '../support/test-storage.ts';
import { startWholeService } from '../support/whole-service.ts';

const { secretKey, password, tokens, report, sameButForCase, answers } = recording;

async function expectEverythingAsReleased(env: NodeJS.ProcessEnv): Promise<void> {
  const service = await startWholeService({ ...env, WARPGRADE_PUBLIC_URL: 'http://127.0.0.1:3000' }, recordedGrader());
  onTestFinished(service.close);
  const admin = apiClient(service.url);

  for (const { as, path, body } of answers) {
    const caller = as === 'anyone' ? admin.anonymous : apiClient(service.url, tokens[as]);
    expect.soft((await caller.get(path)).body, `${path} as ${as}`).toMatchObject(body);
  }

  const pdf = await admin.get(report.path).responseType('blob').expect(200);
  expect(createHash('sha256').update(pdf.body).digest('hex')).toBe(report.sha256);

  for (const login of ['profesora', 'beto']) {
    const signIn = admin.anonymous.post('/api/v1/session').set(csrfHeader.name, csrfHeader.value);
    await signIn.send({ login, password }).expect(200);
  }

  // Whatever becomes of the two accounts, neither's work may be lost or scored differently.
  for (const { login, path, body } of sameButForCase) {
    expect.soft((await admin.get(path)).body, `the work of ${login}`).toMatchObject(body);
  }

  const git = await startGitServer();
  onTestFinished(git.close);
  const repository = await git.repository();
  await repository.commit({ 'add.cu': 'model' });
  const { id } = await admin.submit(repository.url, { assignment: 'equipos', student: 'carla' });
  expect((await admin.settled(id)).status).toBe('graded');
}

async function restore(env: NodeJS.ProcessEnv): Promise<void> {
  const told: string[] = [];
  await restoreCommand(releasedBackup, { data: undefined, env, tell: (text) => void told.push(text) });
  expect(told.join('\n')).not.toContain('WARNING');
}

it("opens the first release's data folder whole", async () => {
  const WARPGRADE_DATA = await temporaryFolder();
  await unpackReleasedFolder(WARPGRADE_DATA);
  await expectEverythingAsReleased({ WARPGRADE_DATA });
});

it("restores the first release's backup whole into embedded storage", async () => {
  const env = { WARPGRADE_DATA: join(await temporaryFolder(), 'data'), WARPGRADE_SECRET_KEY: secretKey };
  await restore(env);
  await expectEverythingAsReleased(env);
});

it("restores the first release's backup whole into Postgres", async () => {
  const storage = await createTestStorage('servers');
  onTestFinished(storage.close);
  const env = { ...storage.env, WARPGRADE_SECRET_KEY: secretKey };
  await restore(env);
  await expectEverythingAsReleased(env);
});
