import { packFolder, unpackFolder } from '../../workers/system/tar-folder.ts';
import type { Database, Transaction } from './database.ts';
import { Declined } from './declined.ts';

/** Artefacts are stored in chunks of this size, so that no process holds a whole one in memory. */
const chunkBytes = 2 ** 20;

/** An unreferenced artefact of this age can no longer be one that a worker is still writing. */
const abandonedAfterMs = 60 * 60 * 1000;

const unattached = {
  submission: null,
  uploadOf: null,
  classItem: null,
  run: null,
  report: null,
  study: null,
  cacheEntry: null,
};

async function save(db: Database, source: AsyncIterable<Buffer> | Buffer[]): Promise<string> {
  const { id: artefactId } = await db.artefact.create({ data: {} });
  let position = 0;
  for await (const bytes of inChunks(source)) {
    // Chunks travel as base64 both ways, because the embedded driver converts binary values one byte at a time.
    await db.$executeRaw`
      INSERT INTO "ArtefactChunk" ("artefactId", position, bytes)
      VALUES (${artefactId}::uuid, ${position++}, decode(${bytes.toString('base64')}, 'base64'))`;
  }
  return artefactId;
}

/** The three functions below store an artefact and return its id. It is swept away unless a row then refers to it. */
export const saveBytes = (db: Database, bytes: Buffer): Promise<string> => save(db, [bytes]);
export const saveStream = (db: Database, stream: AsyncIterable<Buffer>): Promise<string> => save(db, stream);
export const saveFolder = (db: Database, folder: string): Promise<string> => save(db, packFolder(folder));

/** Whether the retention policy has removed an artefact's content. */
export async function isRemoved(tx: Transaction, id: string | null): Promise<boolean> {
  return id !== null && (await tx.artefact.count({ where: { id, removedAt: { not: null } } })) > 0;
}

/** Whether the retention policy has removed a submission's source, upload or reports. */
export async function hasRemovedFiles(tx: Transaction, id: string): Promise<boolean> {
  const owners = [{ submission: { id } }, { uploadOf: { id } }, { report: { submissionId: id } }];
  return (await tx.artefact.count({ where: { removedAt: { not: null }, OR: owners } })) > 0;
}

export async function refuseIfRemoved(tx: Transaction, id: string | null): Promise<void> {
  if (await isRemoved(tx, id)) throw new Declined('files-removed');
}

export async function* chunksOf(db: Database, artefactId: string): AsyncGenerator<Buffer> {
  const count = await db.artefactChunk.count({ where: { artefactId } });
  if (count === 0) await refuseIfRemoved(db, artefactId);
  if (count === 0) throw new Error(`Artefact ${artefactId} is no longer in the store`);
  for (let position = 0; position < count; position++) {
    const [chunk] = await db.$queryRaw<{ base64: string }[]>`
      SELECT encode(bytes, 'base64') AS base64 FROM "ArtefactChunk"
      WHERE "artefactId" = ${artefactId}::uuid AND position = ${position}`;
    if (!chunk) throw new Error(`Artefact ${artefactId} was deleted while being read`);
    yield Buffer.from(chunk.base64, 'base64');
  }
}

export const restoreFolder = (db: Database, artefactId: string, folder: string): Promise<void> =>
  unpackFolder(chunksOf(db, artefactId), folder);

/** Deletes an artefact unless something points at it. */
export async function discardArtefact(db: Database, id: string): Promise<void> {
  await db.artefact.deleteMany({ where: { id, ...unattached } });
}

/** Deletes what killed workers left half-written or unclaimed. */
export async function sweepArtefacts(db: Database): Promise<void> {
  await db.artefact.deleteMany({
    where: { ...unattached, createdAt: { lt: new Date(Date.now() - abandonedAfterMs) } },
  });
}

async function* inChunks(source: AsyncIterable<Buffer> | Buffer[]): AsyncGenerator<Buffer> {
  let pending = Buffer.alloc(0);
  for await (const piece of source) {
    pending = Buffer.concat([pending, piece]);
    for (; pending.length >= chunkBytes; pending = pending.subarray(chunkBytes)) {
      yield pending.subarray(0, chunkBytes);
    }
  }
  if (pending.length > 0) yield pending;
}
