import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { readPack } from '../../courses/stored-packs.ts';
import { beginTrial, failTrial, finishTrial } from '../../grades/packs/trials.ts';
import { restoreFolder } from '../../storage/artefacts.ts';
import type { Database } from '../../storage/database.ts';
import type { PackTrial } from '../../storage/generated/client.ts';
import { applyCorrection } from '../../submissions/review/correction.ts';
import type { GraderHealth } from '../monitoring/grader-health.ts';
import { mayShowGpuFault } from './gpu-faults.ts';
import type { Processor } from './processor.ts';
import { causeOf } from './processor.ts';

/** Builds and examines a submission with an unsaved pack. It uses no cache, and stores only the trial's evidence. */
export function trialProcessor(db: Database, health: GraderHealth): Processor<PackTrial> {
  const { grader } = health;
  return {
    step: 'trial',
    health,
    begin: (id) => beginTrial(db, id),
    giveUp: ({ id }, error) => failTrial(db, id, causeOf(error)),
    async work({ id, submissionId, packDigest }, { scratch, alive, signal, confirmGraderHealthy }) {
      const { seed, hints, submission } = await db.run.findFirstOrThrow({
        where: { submissionId },
        orderBy: { number: 'desc' },
        include: { submission: true },
      });
      if (!submission.sourceId) throw new Error('The trial reached its build with no source');
      const source = join(scratch, 'source');
      const built = join(scratch, 'built');
      await restoreFolder(db, submission.sourceId, source);
      if (hints !== null) await applyCorrection(source, hints);
      await mkdir(built);
      const options = { pack: await readPack(db, packDigest), progress: alive, signal };
      await grader.build(source, built, options);
      const evidence = await grader.examine(built, seed, options);
      await confirmGraderHealthy({ suspect: mayShowGpuFault(evidence) });
      await finishTrial(db, id, evidence);
      return [];
    },
  };
}
