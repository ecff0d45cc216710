import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { doctorCommand } from '../../services/cli/doctor/doctor-command.ts';
import { openGrader } from '../../workers/grader/open-grader.ts';
import { graderSettingsFromEnv } from '../../workers/settings/grader-settings.ts';
import { packageRoot } from '../../workers/system/package-root.ts';
import { apiClient } from '../support/api-client.ts';
import { startGitServer } from '../support/git-server.ts';
import { temporaryFolder } from '../support/temporary-folder.ts';
import { createTestStorage } from '../support/test-storage.ts';
import { startWholeService } from '../support/whole-service.ts';

const env = { ...process.env, WARPGRADE_LANE: 'cpu' };

it('takes the model submission from a Git URL to a provisional grade with the real grader', async () => {
  const [git, storage] = await Promise.all([startGitServer(), createTestStorage('embedded')]);
  onTestFinished(git.close);
  onTestFinished(storage.close);
  const repository = await git.repository();
  await cp(join(packageRoot, 'examples/model'), repository.folder, { recursive: true });
  await repository.git('add', '.');
  const commit = await repository.commit({});
  const service = await startWholeService(storage.env, await openGrader(graderSettingsFromEnv(env)));
  onTestFinished(service.close);

  const api = apiClient(service.url);
  const { grade, ...view } = await api.settled((await api.submit(repository.url)).id);
  expect(view).toMatchObject({ status: 'graded', commit, error: null });
  expect(grade).toMatchObject({ lane: 'cpu', provisional: true });
  expect(grade?.tasks.map(({ status }) => status)).toEqual(Array(5).fill('correct'));
  expect(grade?.rubrics[0]).toMatchObject({ id: 'code', points: 100, needsReview: false });
  for (const { measurements } of grade?.tasks ?? []) {
    expect(measurements?.own).toMatchObject({ achievedOccupancy: null, durationNs: null });
    expect(measurements?.own.theoreticalOccupancy).toBeGreaterThan(0);
  }
  await api.get('/api/v1/assignments/ec4/grades.csv').expect(200, /^ana,provisional,100,/m);
});

it('is healthy to the doctor, who says that its grades are provisional', async () => {
  const lines: string[] = [];
  const print = (text: string) => void lines.push(text);
  const settings = { ...env, DATABASE_URL: '', REDIS_URL: '', WARPGRADE_DATA: await temporaryFolder() };
  const healthy = await doctorCommand(settings, { colour: false, columns: 200, print, tell: print });
  expect(lines.join('\n')).toMatch(/^ok +grading +works on the cpu lane.*provisional/m);
  expect(healthy).toBe(true);
});
