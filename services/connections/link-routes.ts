import type { Serve } from '../http/router.ts';
import { findConnection, relayingFaults } from './access.ts';
import type { Hub } from './context.ts';
import * as api from './contract.ts';
import { createLink, deleteLink, listActivities, setIntake } from './links.ts';

export function linkRoutes(serve: Serve, hub: Hub): void {
  const { db } = hub.store;

  serve(api.listActivities, async (call) => {
    const connection = await findConnection(db, call);
    return relayingFaults(call.request, () => listActivities(hub, connection));
  });

  serve(api.createLink, async (call) => {
    const connection = await findConnection(db, call);
    return relayingFaults(call.request, () => createLink(hub, connection, call.body, call.scope.course.language));
  });

  serve(api.changeLink, async (call) => {
    await setIntake(hub, await findConnection(db, call), call.params.link, call.body.intake);
    return {};
  });

  serve(api.deleteLink, async (call) => {
    await deleteLink(db, await findConnection(db, call), call.params.link);
    return {};
  });
}
