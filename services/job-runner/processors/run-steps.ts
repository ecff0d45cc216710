import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { CheckoutError } from '../../../core/git/checkout-error.ts';
import { asksForReport } from '../../../core/rubric/rubric-schema.ts';
import type { Progress } from '../../../workers/pipeline/progress.ts';
import { allFinished } from '../../../workers/system/all-finished.ts';
import { readPack } from '../../courses/stored-packs.ts';
import { discardArtefact, restoreFolder, saveFolder } from '../../storage/artefacts.ts';
import type { Database } from '../../storage/database.ts';
import type { Step } from '../../storage/generated/enums.ts';
import type { Job } from '../../storage/job-queues.ts';
import type { Vault } from '../../storage/vault.ts';
import { applyCorrection } from '../../submissions/review/correction.ts';
import { resultCacheOf } from '../../submissions/runs/result-cache.ts';
import {
  beginStep,
  failRun,
  finishBuild,
  finishCheckout,
  finishExamination,
  isStillWanted,
  noteStage,
  type StartedRun,
} from '../../submissions/runs/runs.ts';
import { waitingStudies } from '../../submissions/runs/studies.ts';
import type { GraderHealth } from '../monitoring/grader-health.ts';
import type { WorkerMetrics } from '../monitoring/worker-metrics.ts';
import { deferWrites } from './deferred-cache.ts';
import { fetchSource } from './fetch-source.ts';
import { mayShowGpuFault } from './gpu-faults.ts';
import { causeOf, isPackFault, type JobContext, type Processor } from './processor.ts';
import { readAhead } from './report-files.ts';
import { sourceDigests } from './source-digests.ts';

type StepWork = (run: StartedRun, jobContext: JobContext & { progress: Progress }) => Promise<Job[]>;

/** How often a step checks whether its run has been cancelled or superseded. */
const askEveryMs = 500;

const cacheFor = (db: Database, run: StartedRun) =>
  deferWrites(resultCacheOf(db, run.submission.studentId, { afresh: run.number > 1, packDigest: run.packDigest }));

/** Wraps one step of a run with what all steps share: claiming the run, recording progress and recording failure. */
function runStepProcessor(
  db: Database,
  step: Step,
  health: GraderHealth | undefined,
  work: StepWork,
): Processor<StartedRun> {
  return {
    step,
    health,
    begin: (id) => beginStep(db, id, step, health?.grader),
    giveUp: (run, error) =>
      failRun(
        db,
        run,
        error instanceof CheckoutError
          ? error.problem
          : { code: 'grader-fault', detail: causeOf(error), ...(isPackFault(error) && { isInPack: true }) },
      ),
    async work(run, jobContext) {
      const { alive, log } = jobContext;
      const unwanted = new AbortController();
      const signal = AbortSignal.any([jobContext.signal, unwanted.signal]);
      // If Postgres is unreachable the work goes on, because the run is checked again when its result is stored.
      async function askIfWanted(): Promise<void> {
        const isWanted = await isStillWanted(db, run).catch(() => true);
        if (!isWanted) unwanted.abort();
      }
      const asking = setInterval(askIfWanted, askEveryMs).unref();
      // The writes are chained, so that an earlier stage cannot overwrite a later one.
      let noted = Promise.resolve();
      const progress: Progress = (stage) => {
        alive();
        if (signal.aborted) return;
        noted = noted
          .then(() => noteStage(db, run, stage))
          .catch((err) => log.warn({ err }, 'could not note progress'));
      };
      try {
        return await work(run, { ...jobContext, signal, progress });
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

export function checkoutProcessor(db: Database, allowedHosts: readonly string[], vault: Vault): Processor<StartedRun> {
  return runStepProcessor(db, 'checkout', undefined, async (run, { scratch, signal, log }) => {
    try {
      const into = join(scratch, 'source');
      const { commit, branch, skipped } = await fetchSource({ db, vault, allowedHosts }, run.submission, into);
      const sourceId = await saveFolder(db, into);
      return await finishCheckout(db, run, { commit, branch, sourceId, skipped, ...(await sourceDigests(into)) });
    } catch (error) {
      if (!(error instanceof CheckoutError) || error.transient || signal.aborted) throw error;
      log.info({ code: error.problem.code }, 'repository could not be fetched');
      await failRun(db, run, error.problem);
      return [];
    }
  });
}

export function buildProcessor(db: Database, health: GraderHealth): Processor<StartedRun> {
  const { grader } = health;
  return runStepProcessor(db, 'build', health, async (run, { scratch, progress, confirmGraderHealthy, signal }) => {
    if (!run.submission.sourceId) throw new Error('The run reached its build with no source');
    const source = join(scratch, 'source');
    const built = join(scratch, 'built');
    const cache = cacheFor(db, run);
    await restoreFolder(db, run.submission.sourceId, source);
    if (run.hints !== null) await applyCorrection(source, run.hints);
    await mkdir(built);
    await grader.build(source, built, { pack: await readPack(db, run.packDigest), progress, cache, signal });
    await confirmGraderHealthy({ suspect: false });
    const { lane, architecture } = grader;
    const [buildId] = await Promise.all([saveFolder(db, built), cache.commit()]);
    return finishBuild(db, run, { buildId, lane, architecture });
  });
}

export function examineProcessor(
  db: Database,
  health: GraderHealth,
  { study, metrics }: { study: boolean; metrics: WorkerMetrics },
): Processor<StartedRun> {
  const { grader } = health;
  return runStepProcessor(
    db,
    'examine',
    health,
    async (run, { scratch, progress, confirmGraderHealthy, log, signal }) => {
      if (!run.buildId) throw new Error('The run reached its examination with no build');
      const built = join(scratch, 'built');
      const cache = cacheFor(db, run);
      await restoreFolder(db, run.buildId, built);
      const pack = await readPack(db, run.packDigest);
      const [evidence] = await allFinished([
        grader.examine(built, run.seed, { pack, progress, cache, signal }),
        asksForReport(pack.rubric)
          ? readAhead(db, grader, run.submissionId, scratch).catch((err) => log.warn({ err }, 'could not read ahead'))
          : Promise.resolve(),
      ]);
      await confirmGraderHealthy({ suspect: mayShowGpuFault(evidence) });
      await cache.commit();
      const reportJobs = await finishExamination(db, run, evidence, { study });
      for (const [stage, ms] of Object.entries(evidence.timings)) metrics.stageSeconds.observe({ stage }, ms / 1000);
      await discardArtefact(db, run.buildId);
      return [...reportJobs, ...(await waitingStudies(db, grader))];
    },
  );
}
