import type { ApiContext } from '../../http/context.ts';
import type { Serve } from '../../http/router.ts';
import * as api from './contract.ts';
import { changeLogin, mergeTwin } from './twins.ts';

/** The routes for logins that differ only by case. They live with the grades because a merge moves grades. */
export function twinRoutes(serve: Serve, { store: { db } }: ApiContext): void {
  serve(api.mergeTwin, async ({ scope, params, body }) => {
    await db.$transaction((tx) => mergeTwin(tx, scope, params.person, body.into));
    return {};
  });

  serve(api.changeLogin, async ({ scope, params, body }) => {
    await db.$transaction((tx) => changeLogin(tx, scope, params.person, body.login));
    return {};
  });
}
