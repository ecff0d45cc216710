import { randomBytes } from 'node:crypto';
import { request } from 'node:http';
import pg from 'pg';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { type ApiClient, apiClient } from '../support/api-client.ts';
import { type GitServer, type LoopbackServer, listenOnLoopback, startGitServer } from '../support/git-server.ts';
import { preparedGrader } from '../support/prepared-grader.ts';
import { sshKeyPair, startSshGitServer } from '../support/ssh-git-server.ts';
import { testCourse } from '../support/test-course.ts';
import { createTestStorage, type TestStorage } from '../support/test-storage.ts';
import { startWholeService, type WholeService } from '../support/whole-service.ts';

const token = 'course-token-0123456789';
const basic = Buffer.from(`x-access-token:${token}`).toString('base64');
let storage: TestStorage;
let git: GitServer;
/** The same repositories, for whoever has the token. */
let forge: LoopbackServer;
let service: WholeService;
let api: ApiClient;

beforeAll(async () => {
  [storage, git] = await Promise.all([createTestStorage('servers'), startGitServer()]);
  forge = await listenOnLoopback((incoming, response) => {
    const { method, headers, url } = incoming;
    if (headers.authorization !== `Basic ${basic}`) response.writeHead(401).end();
    else
      incoming.pipe(
        request(git.origin + url, { method, headers }, (answer) =>
          answer.pipe(response.writeHead(answer.statusCode ?? 502, answer.headers)),
        ),
      );
  });
  service = await startWholeService(
    { ...storage.env, WARPGRADE_SECRET_KEY: randomBytes(32).toString('base64') },
    preparedGrader(),
  );
  api = apiClient(service.url);
});

afterAll(async () => {
  await service.close();
  await Promise.all([storage.close(), git.close(), forge.close()]);
});

async function privateRepository() {
  const repository = await git.repository();
  await repository.commit({ 'add.cu': 'private' });
  return { ...repository, url: repository.url.replace(git.origin, forge.origin) };
}

const outcome = async (assignment: string, student: string, url: string) => {
  const { status, errorCode } = await api.settled((await api.submit(url, { assignment, student })).id);
  return errorCode ?? status;
};

it("uses a course's token for a student's own repository and for no other, and keeps it secret", async () => {
  const mine = await privateRepository();
  const theirs = await privateRepository();
  const solutions = await privateRepository();
  const course = await testCourse(api, { repoPattern: `${forge.origin}/repository-{gitUser}.git` });
  const person = await course.enrol('e1', { repoUrl: mine.url });
  await course.enrol('e2', { gitUser: /-(\d+)\.git/.exec(theirs.url)?.[1] });
  const path = `/api/v1/courses/${course.id}/git-credentials`;
  await api.post(path, { kind: 'token', origin: forge.origin, token: 'expired' }).expect(201);
  expect(await outcome(course.slug, 'e1', mine.url)).toBe('credential-refused');
  expect((await course.student(person)).code.standing).toMatchObject({
    attemptsUsed: 0,
    review: { reason: 'grader-fault' },
  });

  await api.post(path, { kind: 'token', origin: forge.origin, token }).expect(201);
  expect(await outcome(course.slug, 'e1', mine.url)).toBe('graded');
  expect(await outcome(course.slug, 'e2', theirs.url)).toBe('graded');
  for (const repoUrl of [theirs.url, `${theirs.url.replace('repository', 'REPOSITORY').replace(/\.git$/, '')}/`]) {
    await api
      .post('/api/v1/submissions', { assignment: course.slug, student: 'e1', repoUrl })
      .expect(403, /not-your-repository/);
  }
  for (const url of [solutions.url, theirs.url.replace('repository', '%72epository')]) {
    expect(await outcome(course.slug, 'e1', url)).toBe('private');
  }
  expect(await outcome('ec4', 'e1', mine.url)).toBe('private');

  const database = new pg.Client(storage.env.DATABASE_URL);
  await database.connect();
  const { rows } = await database.query('SELECT * FROM "GitCredential"').finally(() => database.end());
  const exposed = JSON.stringify([rows, service.logLines, (await api.get(path).expect(200)).body]);
  expect(rows).toHaveLength(1);
  for (const secret of [token, basic]) expect(exposed).not.toContain(secret);
});

it('fetches over SSH with a deploy key, from the server whose key it was given', async () => {
  const repository = await privateRepository();
  const key = sshKeyPair();
  const course = await testCourse(api);
  const ssh = await startSshGitServer(`${repository.folder}.git`, key.public);
  onTestFinished(ssh.close);
  await course.enrol('e1', { repoUrl: repository.url });
  const save = (more: object) =>
    api.post(`/api/v1/courses/${course.id}/git-credentials`, {
      kind: 'deploy-key',
      origin: forge.origin,
      sshPort: ssh.port,
      privateKey: key.private,
      hostKey: ssh.hostKey,
      ...more,
    });

  await save({ privateKey: key.public }).expect(400, /not the .pub/);
  for (const wrong of [{ hostKey: sshKeyPair().public }, { privateKey: sshKeyPair().private }]) {
    await save(wrong).expect(201);
    expect(await outcome(course.slug, 'e1', repository.url)).toBe('credential-refused');
  }
  await save({}).expect(201);
  expect(await outcome(course.slug, 'e1', repository.url)).toBe('graded');
});
