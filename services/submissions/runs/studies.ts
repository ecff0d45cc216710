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

/** None while there is grading to do. */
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

/** Null if it has already ended. */
export async function beginStudy(db: Database, runId: number): Promise<StoredStudy | null> {
  const where = { runId, status: 'queued' } as const;
  return (await db.study.updateManyAndReturn({ where, data: { starts: { increment: 1 } } }))[0] ?? null;
}

/** After it the build is no longer needed. */
export async function finishStudy(db: Database, runId: number, study: Study, profileId: string | null): Promise<void> {
  const data = { status: 'done', body: storable(studySchema.parse(study)), profileId } as const;
  const { buildId } = await db.run.findUniqueOrThrow({ where: { id: runId } });
  await db.$transaction([
    db.study.updateMany({ where: { runId, status: 'queued' }, data }),
    db.run.update({ where: { id: runId }, data: { buildId: null } }),
  ]);
  if (buildId) await discardArtefact(db, buildId);
}

/** The build is kept, so that it can be tried again. */
export async function failStudy(db: Database, runId: number, cause: string): Promise<void> {
  const data = { status: 'failed', failure: storableText(cause), failedAt: new Date() } as const;
  await db.study.updateMany({ where: { runId, status: 'queued' }, data });
}

export async function readStudy(db: Database, runId: number): Promise<Study> {
  return studySchema.parse((await db.study.findUniqueOrThrow({ where: { runId } })).body);
}
