import { expect, it, onTestFinished } from 'vitest';
import { apiClient, eventually } from '../support/api-client.ts';
import { startGitServer } from '../support/git-server.ts';
import { preparedGrader } from '../support/prepared-grader.ts';
import { createTestStorage, storageKinds } from '../support/test-storage.ts';
import { startWholeService } from '../support/whole-service.ts';

it.each(storageKinds)('lets no student who submits in a loop hold up the others, on %s storage', async (kind) => {
  const [storage, git] = await Promise.all([createTestStorage(kind), startGitServer()]);
  onTestFinished(storage.close);
  onTestFinished(git.close);
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  const built: string[] = [];
  const grader = preparedGrader({ build: (text) => built.push(text) && released });
  const service = await startWholeService({ ...storage.env, WARPGRADE_BUILD_JOBS: '1' }, grader);
  onTestFinished(service.close);
  onTestFinished(release);
  const api = apiClient(service.url);
  await api.put('/api/v1/assignments/ec4', { title: 'EC4', rules: { code: { counts: 'best' } } }).expect(200);

  /** Submits several times at once, and waits until each has been through the checkout. */
  async function submit(student: string, times: number): Promise<string[]> {
    const repository = await git.repository();
    const commit = await repository.commit({ 'add.cu': student });
    const receipts = await Promise.all(Array.from({ length: times }, () => api.submit(repository.url, { student })));
    const ids = receipts.map(({ id }) => id);
    const isQueued = (id: string) =>
      service.logLines.some((line) => line.includes(id) && line.includes('step finished'));
    await eventually(() => expect(ids.filter(isQueued)).toEqual(ids));
    for (const id of ids) expect((await api.poll(id)).commit).toBe(commit);
    return ids;
  }
  async function positionsOf(ids: string[]): Promise<number[]> {
    const views = await Promise.all(ids.map((id) => api.poll(id)));
    return views.map(({ queuePosition }) => queuePosition ?? 0).sort((a, b) => a - b);
  }

  await submit('loop', 1);
  await eventually(() => expect(built).toEqual(['loop']));
  const loop = await submit('loop', 5);
  const eva = await submit('eva', 2);
  const ivo = await submit('ivo', 1);
  expect(await Promise.all([eva, ivo, loop].map(positionsOf))).toEqual([[1, 4], [2], [3, 5, 6, 7, 8]]);

  release();
  for (const id of [...loop, ...eva, ...ivo]) expect((await api.settled(id)).status).toBe('graded');
  expect(built).toEqual(['loop', 'eva', 'ivo', 'loop', 'eva', 'loop', 'loop', 'loop', 'loop']);
});
