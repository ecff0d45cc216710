import { type Study, studySchema } from '../../../core/evidence/study.ts';
import { unfinishedStatuses } from '../../queue/run-status.ts';
import { discardArtefact } from '../../storage/artefacts.ts';
import type { Database } from '../../storage/database.ts';
import type { Study as StoredStudy } from '../../storage/generated/client.ts';
import type { Lane } from '../../storage/generated/enums.ts';
import type { Job } from '../../storage/job-queues.ts';
import { storable, storableText } from '../../storage/storable.ts';

export interface Device {
  lane: Lane;
  architecture: string;
}

/** Whether any run is unfinished that a worker with this device may have to take. */
export async function hasGradingToDo(db: Database, { lane, architecture }: Device): Promise<boolean> {
  const OR = [{ lane: null }, { lane, architecture: null }, { lane, architecture }];
  return (await db.run.findFirst({ where: { status: { in: unfinishedStatuses }, OR }, select: { id: true } })) !== null;
}

/** The study jobs for a device. Studies have the lowest priority, so there are none while runs wait to be graded. */
export async function waitingStudies(db: Database, { lane, architecture }: Device): Promise<Job[]> {
  if (await hasGradingToDo(db, { lane, architecture })) return [];
  const runs = await db.run.findMany({
    where: { lane, architecture, study: { status: 'queued' } },
    select: { id: true, submissionId: true, turn: true },
    orderBy: { id: 'desc' },
    take: 100,
  });
  return runs.map((run) => ({ ...run, step: 'study', lane, architecture }));
}

/** Counts a start of the study. Null if the study has already ended. */
export async function beginStudy(db: Database, runId: number): Promise<StoredStudy | null> {
  const where = { runId, status: 'queued' } as const;
  const [started] = await db.study.updateManyAndReturn({ where, data: { starts: { increment: 1 } } });
  return started ?? null;
}

/** Stores a study and deletes the run's build, which nothing needs any more. */
export async function finishStudy(db: Database, runId: number, study: Study, profileId: string | null): Promise<void> {
  const data = { status: 'done', body: storable(studySchema.parse(study)), profileId } as const;
  const { buildId } = await db.run.findUniqueOrThrow({ where: { id: runId } });
  await db.$transaction([
    db.study.updateMany({ where: { runId, status: 'queued' }, data }),
    db.run.update({ where: { id: runId }, data: { buildId: null } }),
  ]);
  if (buildId) await discardArtefact(db, buildId);
}

/** Records a study's failure. The build is kept, so that the study can be retried. */
export async function failStudy(db: Database, runId: number, cause: string): Promise<void> {
  const data = { status: 'failed', failure: storableText(cause), failedAt: new Date() } as const;
  await db.study.updateMany({ where: { runId, status: 'queued' }, data });
}

export async function readStudy(db: Database, runId: number): Promise<Study> {
  return studySchema.parse((await db.study.findUniqueOrThrow({ where: { runId } })).body);
}
