import { graderSettingsFromEnv } from '../../workers/settings/grader-settings.ts';
import { closeOnSignal } from '../runtime/close-on-signal.ts';
import { loadConfig, type ServeOptions } from '../runtime/config.ts';
import { keepRuntimeLean } from '../runtime/lean-runtime.ts';
import { createLog } from '../runtime/log.ts';
import { type Service, startService } from './start-service.ts';

/** `warpgrade serve`. Resolves once it is listening, and runs until a signal stops it. */
export async function serve(options: ServeOptions = {}): Promise<Service> {
  const config = loadConfig(process.env, options);
  if (config.storage.kind === 'servers') keepRuntimeLean();
  const graderSettings = graderSettingsFromEnv(process.env);
  const log = createLog(config.logLevel);
  const service = await startService({
    config,
    log,
    // Imported on demand, so that an API with separate workers never loads the grading code.
    openGrader: async () => (await import('../../workers/grader/open-grader.ts')).openWorkerGraders(graderSettings),
    tell: (text) => process.stderr.write(`${text}\n`),
  });
  closeOnSignal(service.close, config.timeouts.drainMs, log);
  return service;
}
