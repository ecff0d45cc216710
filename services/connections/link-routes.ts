import type { Serve } from '../http/router.ts';
import { findConnection, relayingFaults } from './access.ts';
import type { ConnectionContext } from './context.ts';
import * as api from './contract.ts';
import { createLink, deleteLink, listActivities, pollNow, setIntake } from './links.ts';

export function linkRoutes(serve: Serve, context: ConnectionContext): void {
  const { db } = context.store;

  serve(api.listActivities, async (call) => {
    const connection = await findConnection(db, call);
    return relayingFaults(call.request, () => listActivities(context, connection));
  });

  serve(api.createLink, async (call) => {
    const connection = await findConnection(db, call);
    return relayingFaults(call.request, () => createLink(context, connection, call.body, call.scope.course.language));
  });

  serve(api.changeLink, async (call) => {
    await setIntake(context, await findConnection(db, call), call.params.link, call.body.intake);
    return {};
  });

  serve(api.pollLink, async (call) => {
    await pollNow(context, await findConnection(db, call), call.params.link);
    return {};
  });

  serve(api.deleteLink, async (call) => {
    await deleteLink(db, await findConnection(db, call), call.params.link);
    return {};
  });
}
