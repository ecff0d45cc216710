import type { Grader } from '../../workers/grader/grader.ts';
import { openWorkerGraders } from '../../workers/grader/open-grader.ts';
import { type GraderSettings, graderSettingsFromEnv } from '../../workers/settings/grader-settings.ts';
import { closeOnSignal } from '../runtime/close-on-signal.ts';
import { loadConfig } from '../runtime/config.ts';
import { createLog } from '../runtime/log.ts';
import { openStore } from '../storage/open-store.ts';
import { serveWorker } from './probe-server.ts';
import { startJobRunner } from './start-job-runner.ts';

/** `warpgrade worker`. Resolves once it has started, and runs until a signal stops it. */
export async function runWorker(
  open: (settings: GraderSettings) => Promise<Grader[]> = openWorkerGraders,
): Promise<void> {
  const config = loadConfig(process.env);
  if (config.storage.kind === 'embedded') {
    throw new Error(
      'A worker needs DATABASE_URL and REDIS_URL. With embedded storage, `warpgrade serve` runs its own.',
    );
  }
  const log = createLog(config.logLevel);
  const graders = await open(graderSettingsFromEnv(process.env));
  const store = await openStore(config.storage, log);
  const jobRunner = startJobRunner({ config, store, log, grader: graders });
  const close = () => jobRunner.close().then(store.close);
  // The probe server is never closed, so that a drain can be watched until the process ends.
  const { host, workerPort: port } = config;
  let url: string | undefined;
  try {
    if (port !== undefined) url = (await serveWorker(jobRunner, { host, port }, config.metricsTokens)).url;
  } catch (error) {
    await close();
    throw error;
  }
  closeOnSignal(close, config.timeouts.drainMs, log);
  const devices = graders.map(({ lane, architecture, gpu }) => ({ lane, architecture, gpu }));
  log.info({ graders: devices, url }, 'worker ready');
}
