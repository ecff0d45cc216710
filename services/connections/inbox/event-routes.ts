import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import { z } from 'zod';
import { errorSchema } from '../../http/schemas.ts';
import { relayingFaults } from '../access.ts';
import { forgeKinds } from '../common/kinds.ts';
import type { ConnectionContext } from '../context.ts';
import { eventOutcomeSchema, eventQuerySchema, receiveEvent } from './receive-event.ts';

/** This is the largest event that GitHub sends. */
const largestEventBytes = 25 * 2 ** 20;

export const connectionHooks: FastifyPluginAsyncZod<{ context: ConnectionContext }> = async (app, { context }) => {
  // A signature covers the exact bytes, so nothing may parse them before it has been checked.
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', { parseAs: 'buffer' }, (_, body, done) => done(null, body));

  app.post(
    '/webhooks/:kind/:hook',
    {
      bodyLimit: largestEventBytes,
      config: { allowance: 'unlimited' },
      schema: {
        tags: ['webhooks'],
        summary: 'An event from Moodle, Canvas or a forge',
        description:
          "Verified with the connection's secret, in the way that its sender signs. Always 200 when accepted.",
        'x-access': 'public',
        security: [],
        params: z.object({ kind: z.enum(['moodle', 'canvas', ...forgeKinds]), hook: z.string() }),
        querystring: eventQuerySchema,
        response: { 200: z.object({ outcome: eventOutcomeSchema }), '4xx': errorSchema },
      },
    },
    async (request) => {
      const { params, query, headers, body } = request;
      const incoming = { headers, body: Buffer.isBuffer(body) ? body : Buffer.alloc(0) };
      return { outcome: await relayingFaults(request, () => receiveEvent(context, params, incoming, query)) };
    },
  );
};
