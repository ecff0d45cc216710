import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { LaneId } from '../../core/evidence/evidence.ts';
import { saveFolder } from '../../services/storage/artefacts.ts';
import type { Database } from '../../services/storage/database.ts';
import type { Run } from '../../services/storage/generated/client.ts';
import { createSubmission, type NewSubmission } from '../../services/submissions/create-submission.ts';
import { beginStep, finishBuild, finishCheckout } from '../../services/submissions/runs/runs.ts';
import { writeFiles } from './git-server.ts';

export function present<Value>(value: Value | null | undefined): Value {
  if (value === null || value === undefined) throw new Error('Expected a value');
  return value;
}

/** An artefact of a folder whose `add.cu` holds this text. */
async function storedSource(db: Database, text: string): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'warpgrade-test-'));
  await writeFiles(folder, { 'add.cu': text });
  return saveFolder(db, folder).finally(() => rm(folder, { recursive: true }));
}

/** A run that waits for its build, made without a Git server. Its job is not queued. `text` also names its student. */
export async function pinnedRun(db: Database, text: string, more: Partial<NewSubmission> = {}): Promise<Run> {
  const assignment = more.assignment ?? (await db.assignment.findUniqueOrThrow({ where: { slug: 'ec4' } }));
  const origin = { repoUrl: 'https://git.example.edu/a', ref: null, deliveryId: null };
  const { id: submissionId, added } = await createSubmission(db, { assignment, student: text, ...origin, ...more });
  const run = present(await beginStep(db, present(added[0]).id, 'checkout'));
  const digests = { codeDigest: text, pdfDigest: null };
  await finishCheckout(db, run, { commit: 'pinned', sourceId: await storedSource(db, text), skipped: [], ...digests });
  return db.run.findFirstOrThrow({ where: { submissionId } });
}

/** Takes a run through its build, as a worker of that kind would. */
export async function builtFor(db: Database, run: Run, lane: LaneId, architecture: string): Promise<Run> {
  const begun = present(await beginStep(db, run.id, 'build'));
  const buildId = await storedSource(db, begun.submission.codeDigest ?? '');
  await finishBuild(db, begun, { buildId, lane, architecture });
  return db.run.findUniqueOrThrow({ where: { id: run.id } });
}
