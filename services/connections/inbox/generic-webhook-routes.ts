import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import { z } from 'zod';
import { assignmentsCalled } from '../../courses/access.ts';
import { destinationsOf } from '../../courses/assignments/destinations.ts';
import type { ApiContext } from '../../http/context.ts';
import { Refusal } from '../../http/errors.ts';
import { errorSchema, langQuerySchema } from '../../http/schemas.ts';
import { Declined } from '../../storage/declined.ts';
import { acceptSubmission } from '../../submissions/accept.ts';
import { receiptSchema, submissionBodySchema } from '../../submissions/contract.ts';
import { parseJson } from '../common/incoming.ts';
import { verifyWebhook, webhookHeadersSchema } from '../common/webhook-signature.ts';
import { keepRefused } from './refused-events.ts';

export const webhookRoutes: FastifyPluginAsyncZod<ApiContext> = async (app, context) => {
  // The signature covers the exact bytes, so nothing may parse them before it has been checked.
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', { parseAs: 'buffer' }, (_, body, done) => done(null, body));
  app.addHook('preValidation', async (request) => {
    const key = context.config.webhookKey;
    if (!key) throw new Refusal(503, 'webhook-off', 'The webhook is off until WARPGRADE_WEBHOOK_SECRET is set.');
    const body = Buffer.isBuffer(request.body) ? request.body : Buffer.alloc(0);
    verifyWebhook(key, request.headers, body);
    request.body = parseJson(body.toString());
  });

  app.post(
    '/webhooks/generic',
    {
      config: { allowance: 'unlimited' },
      schema: {
        tags: ['webhooks'],
        summary: 'Submit from another system',
        description: 'Signed as Standard Webhooks describes. A repeated webhook-id gets the first answer again.',
        headers: webhookHeadersSchema,
        querystring: langQuerySchema,
        body: z.object({ type: z.literal('submission.created'), data: submissionBodySchema }),
        response: { 200: receiptSchema, '4xx': errorSchema, 503: errorSchema },
      },
    },
    async (request) => {
      const { db } = context.store;
      const { data } = request.body;
      const deliveryId = `generic:${request.headers['webhook-id']}`;
      const named = (await assignmentsCalled(db, data.assignment, null)).map((assignment) => ({
        assignment,
        course: assignment.course,
      }));
      // A repeated event stays in the course that took it, even if the rosters have changed since.
      const taken = named.length > 1 ? await db.submission.findUnique({ where: { deliveryId } }) : null;
      const course = named.find(({ assignment }) => assignment.id === taken?.assignmentId)?.course.id ?? data.course;
      const destinations = await destinationsOf(db, named, { ...data, course });
      const [{ assignment }, rival] = destinations;
      request.language = assignment.course.language;
      try {
        if (rival) throw new Declined('ambiguous-assignment');
        return await acceptSubmission(context, request, data, { assignment, deliveryId });
      } catch (error) {
        for (const each of destinations) {
          await keepRefused(db, { ...data, assignmentId: each.assignment.id, deliveryId }, error, each.course.language);
        }
        throw error;
      }
    },
  );
};
