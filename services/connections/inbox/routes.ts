import { langOf } from '../../http/errors.ts';
import type { Serve } from '../../http/router.ts';
import type { ConnectionContext } from '../context.ts';
import * as api from './contract.ts';
import { dismissItem, listWaitingItems, resolveItem } from './waiting-items.ts';

export function inboxRoutes(serve: Serve, context: ConnectionContext): void {
  const { db } = context.store;

  serve(api.getInbox, ({ scope }) => listWaitingItems(db, scope.course.id));

  serve(api.resolveInboxItem, async ({ scope, params, body, request }) => {
    await resolveItem(context, scope.course.id, params.item, { ...body, actorId: scope.personId }, langOf(request));
    return {};
  });

  serve(api.dismissInboxItem, async ({ scope, params }) => {
    await dismissItem(db, scope.course.id, params.item);
    return {};
  });
}
