import type { ApiContext } from '../http/context.ts';
import type { Serve } from '../http/router.ts';
import * as api from './contract.ts';
import { readQueueState } from './queue-state.ts';

export function queueRoutes(serve: Serve, { store }: ApiContext): void {
  serve(api.getQueue, ({ scope }) => readQueueState(store, scope.course.id));
}
