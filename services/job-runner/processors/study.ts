import { createReadStream } from 'node:fs';
import { mkdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { evidenceSchema } from '../../../core/evidence/evidence.ts';
import { profileFile } from '../../../core/evidence/study.ts';
import { readPack } from '../../courses/stored-packs.ts';
import { restoreFolder, saveStream } from '../../storage/artefacts.ts';
import type { Database } from '../../storage/database.ts';
import type { Study } from '../../storage/generated/client.ts';
import { beginStudy, failStudy, finishStudy, hasGradingToDo } from '../../submissions/runs/studies.ts';
import type { GraderHealth } from '../monitoring/grader-health.ts';
import { causeOf, type Processor } from './processor.ts';

const largestProfileBytes = 64 * 2 ** 20;

/** A study starts only when no run waits to be graded. The reconciler queues a study again if it was passed over. */
export function studyProcessor(db: Database, health: GraderHealth): Processor<Study> {
  const { grader } = health;
  return {
    step: 'study',
    health,
    begin: async (runId) => ((await hasGradingToDo(db, grader)) ? null : beginStudy(db, runId)),
    mayBeWaiting: () => hasGradingToDo(db, grader),
    giveUp: ({ runId }, error) => failStudy(db, runId, causeOf(error)),
    async work({ runId }, { scratch, confirmGraderHealthy, signal }) {
      const run = await db.run.findUniqueOrThrow({ where: { id: runId }, include: { evidence: true } });
      if (!run.buildId) throw new Error('The run reached its study with no build');
      const built = join(scratch, 'built');
      const into = join(scratch, 'study');
      await restoreFolder(db, run.buildId, built);
      await mkdir(into);
      const study = await grader.study(built, run.seed, evidenceSchema.parse(run.evidence?.body), into, {
        pack: await readPack(db, run.packDigest),
        signal,
      });
      await confirmGraderHealthy({ suspect: false });

      const profile = join(into, profileFile);
      const size = study.hasProfile ? (await stat(profile)).size : 0;
      const hasProfile = size > 0 && size <= largestProfileBytes;
      const profileId = hasProfile ? await saveStream(db, createReadStream(profile)) : null;
      await finishStudy(db, runId, { ...study, hasProfile }, profileId);
      return [];
    },
  };
}
