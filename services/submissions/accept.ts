import type { FastifyRequest } from 'fastify';
import pLimit from 'p-limit';
import type { z } from 'zod';
import { CheckoutError } from '../../core/git/checkout-error.ts';
import { readPastedAddress } from '../../core/git/pasted-address.ts';
import type { ApiContext } from '../http/context.ts';
import { enqueue } from '../http/context.ts';
import { invalidField, langOf, Refusal, TryLater } from '../http/errors.ts';
import { type Upload, withSavedFile } from '../storage/saved-files.ts';
import { Backlogged } from './back-pressure.ts';
import type { Receipt, submissionBodySchema } from './contract.ts';
import { type Accepted, createSubmission, type NewSubmission } from './create-submission.ts';
import { statusUrl } from './status-key.ts';

/** The work is a repository or a file, and never both. */
type Body = Omit<z.infer<typeof submissionBodySchema>, 'repoUrl'> & {
  repoUrl?: string | undefined;
  file?: Upload | undefined;
};
type Origin = Pick<
  NewSubmission,
  'assignment' | 'deliveryId' | 'mustRepeatExactly' | 'report' | 'actorId' | 'limits' | 'receivedAt'
>;

/** Limits concurrent submissions, so that a rush leaves some of the pool's connections free for polls. */
const inTurn = pLimit(6);

function requireOneWork({ repoUrl, ref, file }: Body): void {
  if (!file && repoUrl === undefined) {
    throw invalidField('repoUrl', {
      es: 'falta la URL del repositorio, o un archivo.',
      en: 'is needed, unless a form has `file`.',
    });
  }
  if (file && (repoUrl || ref)) {
    throw invalidField('file', {
      es: 'entrega un archivo o un repositorio, pero no ambos.',
      en: 'cannot go with `repoUrl` or `ref`.',
    });
  }
}

/** Validates the repository URL and ref, or stores the file. It then commits the submission and queues its first job. */
export async function acceptSubmission(
  context: ApiContext,
  request: FastifyRequest,
  body: Body,
  origin: Origin,
): Promise<Receipt> {
  requireOneWork(body);
  try {
    const { db } = context.store;
    const { student, reportOnly, file } = body;
    const address = file
      ? { repoUrl: '', ref: null }
      : readPastedAddress(body.repoUrl ?? '', body.ref, context.config.gitHosts);
    const given = { receivedAt: new Date(), ...origin, ...address, student, reportOnly };
    const accepted = await inTurn(() =>
      file
        ? withSavedFile(db, file, (upload) => createSubmission(db, { ...given, upload }))
        : createSubmission(db, given),
    );
    return acknowledge(context, request, accepted);
  } catch (error) {
    if (!(error instanceof CheckoutError)) throw error;
    throw new Refusal(400, error.problem.code, error.messageIn(langOf(request)));
  }
}

/**
 * Accepts a submission, or tells the sender to come back later when too many are waiting. Webhooks do not use this,
 * because an LMS or a forge may never read the answer.
 */
export async function acceptUnlessBacklogged(
  context: ApiContext,
  request: FastifyRequest,
  body: Body,
  origin: Origin,
): Promise<Receipt> {
  const receivedAt = new Date();
  const { perStudent, inAll } = context.config.mostUnfinished;
  const order = await request.server.reads.queueOrder();
  const limits = { perStudent, isFull: order.unfinished >= inAll };
  return acceptSubmission(context, request, body, { ...origin, limits, receivedAt }).catch((error: unknown) => {
    if (!(error instanceof Backlogged)) throw error;
    const isOwn = error.whose === 'student';
    // A student has room again once their next run is graded, which is by the end of the first turn at the latest.
    const toGrade = isOwn ? order.positionOf({ turn: 2, id: 0, lane: null }) : order.unfinished - inAll + 1;
    const seconds = Math.min(300, Math.max(10, order.secondsUntil(toGrade, null) ?? 60));
    throw new TryLater(isOwn ? 'too-many-waiting' : 'queue-full', seconds);
  });
}

export function acknowledge(
  context: ApiContext,
  request: FastifyRequest,
  { id, added, statusEpoch }: Accepted,
): Receipt {
  request.log = request.log.child({ submissionId: id });
  request.log.info(added.length > 0 ? 'run accepted' : 'repeated request, nothing added');
  enqueue(context, request, added);
  return { id, statusUrl: statusUrl(context, request, id, statusEpoch) };
}
