import type { FastifyInstance } from 'fastify';
import { createConnectionContext } from '../connections/context.ts';
import { connectionHooks } from '../connections/inbox/event-routes.ts';
import { inboxRoutes } from '../connections/inbox/routes.ts';
import { linkRoutes } from '../connections/link-routes.ts';
import { ltiRoutes } from '../connections/lti-launch/routes.ts';
import { syncRoutes } from '../connections/outbox/routes.ts';
import { connectionRoutes } from '../connections/routes.ts';
import type { ApiContext } from '../http/context.ts';
import { readForms } from '../http/forms.ts';
import { guardedRouter } from './authorise.ts';
import { startSync } from './connection-loops.ts';

/** Adds the routes for LMSs and forges, and runs their background loops for as long as the app is open. */
export async function connectOtherSystems(app: FastifyInstance, context: ApiContext): Promise<void> {
  const connectionContext = createConnectionContext(context);
  await app.register(connectionHooks, { context: connectionContext });
  await app.register(ltiRoutes, { context: connectionContext });
  await app.register(async (api) => {
    await readForms(api);
    const serve = guardedRouter(api, context.store.db, 'connections');
    for (const routes of [connectionRoutes, linkRoutes, inboxRoutes, syncRoutes]) routes(serve, connectionContext);
  });
  let sync: Awaited<ReturnType<typeof startSync>> | undefined;
  app.addHook('onReady', async () => {
    sync = await startSync(connectionContext);
  });
  app.addHook('onClose', async () => sync?.close());
}
