import { baseUrl } from '../http/context.ts';
import type { Serve } from '../http/router.ts';
import { findConnection, relayingFaults } from './access.ts';
import { changeConnection } from './change-connection.ts';
import { approveLtiContext, createConnection, deleteConnection, listConnections } from './connections.ts';
import type { ConnectionContext } from './context.ts';
import * as api from './contract.ts';
import { pairAndResend, syncRoster } from './roster.ts';
import { setUpOf, testConnection } from './set-up.ts';

export function connectionRoutes(serve: Serve, context: ConnectionContext): void {
  const { db } = context.store;

  serve(api.listConnections, ({ scope }) => listConnections(db, { courseId: scope.course.id }));

  serve(api.createConnection, ({ scope, body, request }) =>
    relayingFaults(request, () => createConnection(context, scope, body, baseUrl(context, request))),
  );

  serve(api.changeConnection, async (call) => {
    const connection = await findConnection(db, call);
    return relayingFaults(call.request, () => changeConnection(context, connection, call.body, call.scope.personId));
  });

  serve(api.deleteConnection, async (call) => {
    await deleteConnection(db, await findConnection(db, call));
    return {};
  });

  serve(api.getSetUp, async (call) => setUpOf(context, await findConnection(db, call), call.query.repository));

  serve(api.testConnection, async (call) => testConnection(context, await findConnection(db, call)));

  serve(api.importLmsRoster, async (call) => {
    const connection = await findConnection(db, call);
    return relayingFaults(call.request, () => syncRoster(context, connection, call.scope.personId));
  });

  serve(api.pairPerson, async (call) => {
    await pairAndResend(context, await findConnection(db, call), call.body);
    return {};
  });

  serve(api.approveContext, async (call) => {
    await approveLtiContext(db, await findConnection(db, call), call.body.context);
    return {};
  });
}
