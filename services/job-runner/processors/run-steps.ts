import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { CheckoutError } from '../../../core/git/checkout-error.ts';
import type { Progress } from '../../../workers/pipeline/progress.ts';
import { checkout } from '../../../workers/stages/checkout/checkout.ts';
import { allFinished } from '../../../workers/system/all-finished.ts';
import { remoteOf } from '../../courses/repositories/git-credentials.ts';
import { discardArtefact, restoreFolder, saveFolder } from '../../storage/artefacts.ts';
import type { Database } from '../../storage/database.ts';
import type { Step } from '../../storage/generated/enums.ts';
import type { Job } from '../../storage/job-queues.ts';
import type { Vault } from '../../storage/vault.ts';
import { applyCorrection } from '../../submissions/review/correction.ts';
import { memoOf } from '../../submissions/runs/result-cache.ts';
import {
  type BegunRun,
  beginStep,
  failRun,
  finishBuild,
  finishCheckout,
  finishExamination,
  isStillWanted,
  noteStage,
} from '../../submissions/runs/runs.ts';
import { waitingStudies } from '../../submissions/runs/studies.ts';
import type { GraderHealth } from '../monitoring/grader-health.ts';
import type { WorkerMetrics } from '../monitoring/worker-metrics.ts';
import { heldMemo } from './deferred-cache.ts';
import { mayShowGpuFault } from './gpu-faults.ts';
import { type Chore, causeOf, type Workbench } from './processor.ts';
import { readAhead } from './report-files.ts';
import { sourceDigests } from './source-digests.ts';

type StepWork = (run: BegunRun, workbench: Workbench & { progress: Progress }) => Promise<Job[]>;

/** How soon a step hears that its run has been cancelled or superseded. */
const askEveryMs = 500;

const memoFor = (db: Database, run: BegunRun) =>
  heldMemo(memoOf(db, run.submission.studentId, { afresh: run.number > 1 }));

/** What the steps of a run share: claiming it, noting its progress, and failing visibly. */
function runStep(db: Database, step: Step, health: GraderHealth | undefined, work: StepWork): Chore<BegunRun> {
  return {
    step,
    health,
    begin: (id) => beginStep(db, id, step, health?.grader),
    giveUp: (run, error) =>
      failRun(
        db,
        run,
        error instanceof CheckoutError ? error.problem : { code: 'grader-fault', detail: causeOf(error) },
      ),
    async work(run, workbench) {
      const { alive, log } = workbench;
      const unwanted = new AbortController();
      const signal = AbortSignal.any([workbench.signal, unwanted.signal]);
      // While Postgres is away the work goes on, and its result is checked when it is stored.
      const askIfWanted = async () => (await isStillWanted(db, run).catch(() => true)) || unwanted.abort();
      const asking = setInterval(askIfWanted, askEveryMs).unref();
      // In order, so that an earlier stage cannot overwrite a later one.
      let noted = Promise.resolve();
      const progress: Progress = (stage) => {
        alive();
        if (signal.aborted) return;
        noted = noted
          .then(() => noteStage(db, run, stage))
          .catch((err) => log.warn({ err }, 'could not note progress'));
      };
      try {
        return await work(run, { ...workbench, signal, progress });
      } catch (error) {
        if (!unwanted.signal.aborted) throw error;
        log.info('step stopped, as its run is no longer wanted');
        return [];
      } finally {
        clearInterval(asking);
        await noted;
      }
    },
  };
}

export function checkoutStep(db: Database, allowedHosts: readonly string[], vault: Vault): Chore<BegunRun> {
  return runStep(db, 'checkout', undefined, async (run, { scratch, signal, log }) => {
    try {
      const remote = await remoteOf(db, vault, run.submission);
      const [into, ref] = [join(scratch, 'source'), run.submission.ref ?? undefined];
      const { commit, skipped } = await checkout({ ...remote, ref, into, allowedHosts });
      const sourceId = await saveFolder(db, into);
      return await finishCheckout(db, run, { commit, sourceId, skipped, ...(await sourceDigests(into)) });
    } catch (error) {
      if (!(error instanceof CheckoutError) || error.transient || signal.aborted) throw error;
      log.info({ code: error.problem.code }, 'repository could not be fetched');
      await failRun(db, run, error.problem);
      return [];
    }
  });
}

export function buildStep(db: Database, health: GraderHealth): Chore<BegunRun> {
  const { grader } = health;
  return runStep(db, 'build', health, async (run, { scratch, progress, vouch, signal }) => {
    if (!run.submission.sourceId) throw new Error('The run reached its build with no source');
    const [source, built, memo] = [join(scratch, 'source'), join(scratch, 'built'), memoFor(db, run)];
    await restoreFolder(db, run.submission.sourceId, source);
    if (run.hints !== null) await applyCorrection(source, run.hints);
    await mkdir(built);
    await grader.build(source, built, progress, memo, signal);
    await vouch({ suspect: false });
    const { lane, architecture } = grader;
    const [buildId] = await Promise.all([saveFolder(db, built), memo.commit()]);
    return finishBuild(db, run, { buildId, lane, architecture });
  });
}

export function examineStep(
  db: Database,
  health: GraderHealth,
  { study, metrics }: { study: boolean; metrics: WorkerMetrics },
): Chore<BegunRun> {
  const { grader } = health;
  return runStep(db, 'examine', health, async (run, { scratch, progress, vouch, log, signal }) => {
    if (!run.buildId) throw new Error('The run reached its examination with no build');
    const [built, memo] = [join(scratch, 'built'), memoFor(db, run)];
    await restoreFolder(db, run.buildId, built);
    const [evidence] = await allFinished([
      grader.examine(built, run.seed, progress, memo, signal),
      readAhead(db, grader, run.submissionId, scratch).catch((err) => log.warn({ err }, 'could not read ahead')),
    ]);
    await vouch({ suspect: mayShowGpuFault(evidence) });
    await memo.commit();
    const readings = await finishExamination(db, run, evidence, { study });
    for (const [stage, ms] of Object.entries(evidence.timings)) metrics.stageSeconds.observe({ stage }, ms / 1000);
    await discardArtefact(db, run.buildId);
    return [...readings, ...(await waitingStudies(db, grader))];
  });
}
