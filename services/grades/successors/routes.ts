import type { ApiContext } from '../../http/context.ts';
import type { Serve } from '../../http/router.ts';
import * as api from './contract.ts';
import { listSuccessors, releaseSuccessors } from './successors.ts';

export function successorRoutes(serve: Serve, { store: { db } }: ApiContext): void {
  serve(api.listSuccessors, ({ scope }) => listSuccessors(db, scope.assignment));

  serve(api.releaseSuccessors, ({ scope, body }) => releaseSuccessors(db, scope, body.successors));
}
