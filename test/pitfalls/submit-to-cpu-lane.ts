import type { z } from 'zod';
import type { Evidence } from '../../core/evidence/evidence.ts';
import type { submissionViewSchema } from '../../services/submissions/contract.ts';
import { openGrader } from '../../workers/grader/open-grader.ts';
import { graderSettingsFromEnv } from '../../workers/settings/grader-settings.ts';
import { apiClient } from '../support/api-client.ts';
import { startGitServer } from '../support/git-server.ts';
import { createTestStorage } from '../support/test-storage.ts';
import { startWholeService } from '../support/whole-service.ts';

export interface Submitted {
  view: z.infer<typeof submissionViewSchema>;
  /** The evidence covers every kernel, whereas the grade has only the best for each task. */
  evidence: Evidence;
  examinations: number;
}

/** Commits what `write` puts in a folder, and takes it through the API and the real grader. */
export async function submitToCpuLane(
  settings: Record<string, string>,
  write: (folder: string) => Promise<void>,
): Promise<Submitted> {
  const grader = await openGrader(graderSettingsFromEnv({ ...process.env, ...settings, WARPGRADE_LANE: 'cpu' }));
  const [git, storage] = await Promise.all([startGitServer(), createTestStorage('embedded')]);
  const examinations: Promise<Evidence>[] = [];
  const service = await startWholeService(storage.env, {
    ...grader,
    examine(...args) {
      const examination = grader.examine(...args);
      examinations.push(examination);
      return examination;
    },
  });
  try {
    const repository = await git.repository();
    await write(repository.folder);
    await repository.git('add', '.');
    await repository.commit({});
    const api = apiClient(service.url);
    const view = await api.settled((await api.submit(repository.url)).id);
    const evidence = await examinations.at(-1);
    if (!evidence) throw new Error(`The submission was never examined: ${view.error}`);
    return { view, evidence, examinations: examinations.length };
  } finally {
    await service.close();
    await Promise.all([storage.close(), git.close()]);
  }
}
