import type { FastifyRequest } from 'fastify';
import { chooserOf, chosenPack } from '../../courses/packs/choices.ts';
import type { PackChoice } from '../../courses/packs/contract.ts';
import { needsRegrade, readPack } from '../../courses/stored-packs.ts';
import type { ApiContext } from '../../http/context.ts';
import { enqueue } from '../../http/context.ts';
import { langOf } from '../../http/errors.ts';
import { refuseIfStale } from '../../http/revisions.ts';
import type { Serve } from '../../http/router.ts';
import type { Assignment } from '../../storage/generated/client.ts';
import { readBatchProgress } from '../batches/batch-progress.ts';
import { batchJob } from '../batches/batches.ts';
import { changePack } from '../policy/assignment-changes.ts';
import * as api from './contract.ts';
import { packRevision, previewPack, viewPack } from './pack-state.ts';
import { addTrial, trialJob, viewTrial } from './trials.ts';

export function packChangeRoutes(serve: Serve, context: ApiContext): void {
  const { db } = context.store;
  const packAskedFor = async (request: FastifyRequest, { packDigest }: Assignment, choice: PackChoice) =>
    chosenPack(chooserOf(db, request), choice, await readPack(db, packDigest));

  serve(api.getPack, ({ scope }) => viewPack(db, scope.assignment));

  serve(api.previewPack, async ({ scope: { assignment }, body, request }) =>
    previewPack(db, assignment, await packAskedFor(request, assignment, body)),
  );

  serve(api.updatePack, async ({ scope: { assignment, personId }, body, request }) => {
    refuseIfStale(body.revision, packRevision(assignment));
    const pack = await packAskedFor(request, assignment, body);
    const madeFrom = assignment.packDigest;
    const isOutdated = await needsRegrade(db, madeFrom, pack);
    const batch = await changePack(db, assignment, pack, { actorId: personId, reason: body.reason, madeFrom });
    enqueue(context, request, [batchJob(batch)]);
    return { ...(await readBatchProgress(db, batch)), needsRegrade: isOutdated };
  });

  serve(api.tryPack, async ({ scope: { assignment }, body, request }) => {
    const trial = await addTrial(db, assignment, body.submission, await packAskedFor(request, assignment, body));
    if (trial.isRun) enqueue(context, request, [trialJob(trial)]);
    return viewTrial(db, assignment.id, trial.id, langOf(request));
  });

  serve(api.getTrial, ({ scope, params, request }) =>
    viewTrial(db, scope.assignment.id, params.trial, langOf(request)),
  );
}
