import { type Service, startService } from '../../services/app/start-service.ts';
import { startJobRunner } from '../../services/job-runner/start-job-runner.ts';
import { loadConfig } from '../../services/runtime/config.ts';
import { createLog } from '../../services/runtime/log.ts';
import { openStore } from '../../services/storage/open-store.ts';
import type { Grader } from '../../workers/grader/grader.ts';

export const adminToken = 'test-admin-token-0123456789';

export interface WholeService extends Service {
  logLines: string[];
  told: string[];
}

/** The API and a worker: its own with embedded storage, or else one with separate connections. */
export async function startWholeService(env: NodeJS.ProcessEnv, grader: Grader | Error): Promise<WholeService> {
  const defaults = { WARPGRADE_ADMIN_TOKEN: adminToken, WARPGRADE_GIT_HOSTS: '127.0.0.1', WARPGRADE_STUDY: 'off' };
  const config = loadConfig({ ...defaults, ...env }, { port: 0 });
  const logLines: string[] = [];
  const told: string[] = [];
  const log = createLog('debug', { write: (line) => void logLines.push(line) });
  const openGrader = async () => (grader instanceof Error ? Promise.reject(grader) : grader);
  const service = await startService({ config, log, openGrader, tell: (text) => void told.push(text) });
  if (config.storage.kind === 'embedded') return { ...service, logLines, told };

  const store = await openStore(config.storage, log);
  const jobRunner = startJobRunner({ config, store, log, grader: await openGrader() });
  const close = () => service.close().then(jobRunner.close).then(store.close);
  return { url: service.url, close, logLines, told };
}
