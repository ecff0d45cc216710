import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { type Study, studySchema } from '../../core/evidence/study.ts';
import { listFiles } from '../../workers/system/list-files.ts';
import { captured } from '../support/captured-tools.ts';
import { type Files, startGitServer } from '../support/git-server.ts';
import { type RecordedHooks, recordedGrader } from '../support/recorded-grader.ts';
import { createTestStorage } from '../support/test-storage.ts';
import { startWholeService } from '../support/whole-service.ts';
import { launchChromium } from './browser.ts';

export const modelStudy: Study = studySchema.parse(JSON.parse(captured('study.json')));

async function exampleFiles(example: string): Promise<Files> {
  const folder = join('examples', example);
  const paths = (await listFiles(folder)).filter((path) => !path.endsWith('.pdf'));
  return Object.fromEntries(await Promise.all(paths.map(async (path) => [path, await readFile(join(folder, path))])));
}

/** A new installation that answers with the H100's recordings, a Git server, and a browser to visit them with. */
export async function openSite(hooks: RecordedHooks, settings: Record<string, string> = {}) {
  await execa('bash', ['scripts/build-pages.sh']);
  const recorded = recordedGrader(hooks);
  const grader: typeof recorded = {
    ...recorded,
    study: async (...given) => ({ ...(await recorded.study(...given)), ...modelStudy }),
  };
  const storage = await createTestStorage('embedded');
  const env = { ...storage.env, WARPGRADE_STUDY: 'on', WARPGRADE_RATE_LIMIT: '100000', ...settings };
  const [service, git, browser] = await Promise.all([
    startWholeService(env, grader),
    startGitServer(),
    launchChromium(),
  ]);
  return {
    service,
    browser,
    gitOrigin: git.origin,
    /** The URL of a new repository that holds an example, and more files if any. */
    async repositoryOf(example: 'model' | 'flawed', more: Files = {}, branch = 'main'): Promise<string> {
      const repository = await git.repository({ branch });
      await repository.commit({ ...(await exampleFiles(example)), 'add.cu': example, ...more });
      return repository.url;
    },
    async close(): Promise<void> {
      await browser.close();
      await Promise.all([service.close(), git.close()]);
      await storage.close();
    },
  };
}

export type Site = Awaited<ReturnType<typeof openSite>>;
