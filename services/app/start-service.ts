import type { Grader } from '../../workers/grader/grader.ts';
import { invitationPage } from '../accounts/contract.ts';
import { issueStartLink } from '../accounts/invitations.ts';
import { ensureAdminToken } from '../accounts/tokens.ts';
import type { ApiContext } from '../http/context.ts';
import { createWorkerMetrics } from '../job-runner/monitoring/worker-metrics.ts';
import { type JobRunner, startJobRunner } from '../job-runner/start-job-runner.ts';
import type { Config } from '../runtime/config.ts';
import { type Logger, messageOf } from '../runtime/log.ts';
import { openStore } from '../storage/open-store.ts';
import { buildApp } from './app.ts';

export interface ServiceParts {
  config: Config;
  log: Logger;
  /** Opens one grader, or one for each GPU. It is called only with embedded storage, which has no separate workers. */
  openGrader(): Promise<Grader | Grader[]>;
  /** Prints a line for the operator, outside the log. */
  tell(text: string): void;
}

export interface Service {
  url: string;
  close(): Promise<void>;
}

const shortestSafeToken = 16;

export async function startService({ config, log, openGrader, tell }: ServiceParts): Promise<Service> {
  const store = await openStore(config.storage, log);
  const embedded = config.storage.kind === 'embedded';
  const started: { close(): PromiseLike<unknown> }[] = [store];
  let jobRunner: JobRunner | undefined;
  let draining = false;
  // The job runner drains before the API closes, so that submissions are still accepted meanwhile.
  const close = async () => {
    draining = true;
    await jobRunner?.close();
    for (const part of started.splice(0).reverse()) await part.close();
  };

  /** A service that cannot grade still accepts submissions, because deadlines do not wait for a driver to be fixed. */
  function carryOnWithoutGrader(error: unknown): Grader[] {
    log.error({ err: error }, 'no grader: submissions will be accepted and wait');
    tell(`\nWARNING: NOTHING WILL BE GRADED. ${messageOf(error)}`);
    tell('Submissions are accepted and kept. They are graded when this is fixed and the service is restarted.\n');
    return [];
  }

  try {
    const generated = await ensureAdminToken(store.db, config.adminToken);
    if (generated) tell(`\nAdmin token (shown only this once): ${generated}\n`);
    if (config.adminToken && config.adminToken.length < shortestSafeToken) {
      log.warn(`WARPGRADE_ADMIN_TOKEN has fewer than ${shortestSafeToken} characters and could be guessed`);
    }

    const graders = embedded ? [await openGrader().catch(carryOnWithoutGrader)].flat() : [];
    if (graders.some(({ lane }) => lane === 'cpu')) tell('Kernels run on the cpu lane, so grades are provisional.');
    const workerMetrics = embedded ? createWorkerMetrics() : undefined;
    const condition: ApiContext['condition'] = () => {
      if (!embedded) return { grader: 'external', draining };
      const unhealthy = jobRunner?.condition().graders.filter(({ cause }) => cause !== null) ?? [];
      return { grader: unhealthy.length < graders.length ? 'ok' : 'unavailable', draining };
    };
    const app = await buildApp({ config, store, log, condition, workerMetrics: workerMetrics?.registry });
    const address = await app.listen({ host: config.host, port: config.port, backlog: 4096 });
    started.push(app);
    if (embedded) jobRunner = startJobRunner({ config, store, log, grader: graders, metrics: workerMetrics });

    tell(`Warpgrade is listening on ${address}; its API is described at ${address}/docs`);
    const link = await issueStartLink(store.db);
    if (link) {
      tell(`Sign in to the dashboard (once, within an hour): ${config.publicUrl ?? address}${invitationPage}#${link}`);
    }
    return { url: address, close };
  } catch (error) {
    await close();
    throw error;
  }
}
