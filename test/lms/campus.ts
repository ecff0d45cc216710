import { afterAll, beforeAll, expect } from 'vitest';
import { type ConnectionView, connectionSchema, setUpSchema } from '../../services/connections/contract.ts';
import { getInbox } from '../../services/connections/inbox/contract.ts';
import { getSync } from '../../services/connections/outbox/contract.ts';
import { type ApiClient, apiClient, eventually } from '../support/api-client.ts';
import { type GitServer, startGitServer } from '../support/git-server.ts';
import { recordedGrader } from '../support/recorded-grader.ts';
import { testCourse } from '../support/test-course.ts';
import { createTestStorage, type TestStorage } from '../support/test-storage.ts';
import { startWholeService, type WholeService } from '../support/whole-service.ts';

export const lmsEnv = {
  WARPGRADE_LMS_HOSTS: '127.0.0.1,localhost',
  WARPGRADE_LMS_POLL_SECONDS: '3600',
  WARPGRADE_LMS_RETRY_SECONDS: '0.01',
  WARPGRADE_SECRET_KEY: Buffer.alloc(32, 7).toString('base64'),
  WARPGRADE_WEBHOOK_SECRET: `whsec_${Buffer.alloc(32, 8).toString('base64')}`,
  WARPGRADE_RATE_LIMIT: '1000000',
};

export interface Campus {
  storage: TestStorage;
  git: GitServer;
  service: WholeService;
  admin: ApiClient;
  /** A repository that the stand-in grader gives 100 for its code. */
  repoUrl: string;
}

/** A service on Postgres and Redis for the tests of one file. */
export function openCampus(): Campus {
  const campus = {} as Campus;
  beforeAll(async () => {
    [campus.storage, campus.git] = await Promise.all([createTestStorage('servers'), startGitServer()]);
    campus.service = await startWholeService({ ...campus.storage.env, ...lmsEnv }, recordedGrader());
    campus.admin = apiClient(campus.service.url);
    const repository = await campus.git.repository();
    await repository.commit({ 'add.cu': 'model' });
    campus.repoUrl = repository.url;
  });
  afterAll(async () => {
    await campus.service.close();
    await Promise.all([campus.storage.close(), campus.git.close()]);
  });
  return campus;
}

/** A new course with one connection. */
export async function connectedCourse(
  admin: ApiClient,
  connection: object,
  rules: Parameters<typeof testCourse>[1] = {},
) {
  const course = await testCourse(admin, rules);
  const root = `/api/v1/courses/${course.id}`;
  const { id } = connectionSchema.parse((await admin.post(`${root}/connections`, connection).expect(201)).body);
  const at = `${root}/connections/${id}`;
  const sync = async () => getSync.response.parse((await admin.get(`${course.path}/sync`).expect(200)).body);
  const inbox = async () => getInbox.response.parse((await admin.get(`${root}/inbox`).expect(200)).body);
  const view = async (): Promise<ConnectionView> => (await admin.get(`${root}/connections`).expect(200)).body[0];
  return {
    ...course,
    root,
    at,
    sync,
    inbox,
    view,
    test: async () => (await admin.post(`${at}/test`).expect(200)).body,
    setUp: async (query = '') => setUpSchema.parse((await admin.get(`${at}/set-up${query}`).expect(200)).body),
    link: async (more: object = {}): Promise<number> =>
      (await admin.post(`${at}/links`, { assignment: course.slug, ...more }).expect(201)).body.id,
    /** Returns when a poll that began after the call has ended. */
    async poll(link: number): Promise<void> {
      const polledAt = async () => (await view()).links.find((each) => each.id === link)?.polledAt ?? null;
      await eventually(async () => expect(await polledAt()).not.toBeNull());
      const before = await polledAt();
      await admin.put(`${at}/links/${link}`, { intake: true }).expect(200);
      await eventually(async () => expect(await polledAt()).not.toBe(before));
    },
    synced: (rows: object[]) => eventually(async () => expect(await sync()).toMatchObject(rows)),
    /** Chooses between the first grade that is to be sent and the one that was `found` in the LMS. */
    settle: async (choice: 'replace' | 'keep', found: number | null) =>
      admin.post(`${course.path}/sync/changed`, { choice, rows: [{ id: (await sync())[0]?.id, found }] }),
    submissions: async (): Promise<number> => (await admin.get(`${course.path}/overview`).expect(200)).body.submissions,
    /** Level 2 of 4 in a criterion of 20 points takes 10 from the code. */
    async override(person: number, level = 2): Promise<void> {
      const { rows } = (await admin.get(`${course.path}/gradebook`).expect(200)).body;
      const { submission } = rows.find((row: { student: { id: number } }) => row.student.id === person).code.counted;
      await admin
        .post(`/api/v1/submissions/${submission}/overrides`, {
          rubric: 'code',
          criterion: 'launch',
          level,
          reason: 'Agreed in class',
        })
        .expect(200);
    },
  };
}

export const postTo = (url = '', body: string, headers: Record<string, string> = {}): Promise<Response> =>
  fetch(url, { method: 'POST', body, headers });
