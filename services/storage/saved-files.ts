import { createHash } from 'node:crypto';
import { discardArtefact, saveBytes } from './artefacts.ts';
import type { Database } from './database.ts';
import { storableText } from './storable.ts';

export interface Upload {
  name: string;
  bytes: Buffer;
}

export interface SavedFile {
  name: string;
  digest: string;
  fileId: string;
}

export async function saveFile(db: Database, { name, bytes }: Upload): Promise<SavedFile> {
  const digest = createHash('sha256').update(bytes).digest('hex');
  return { name: storableText(name).slice(0, 255), digest, fileId: await saveBytes(db, bytes) };
}

/** Stores a file before the transaction that will refer to it, and deletes it again if that transaction does not. */
export async function withSavedFile<Result>(
  db: Database,
  upload: Upload,
  claim: (file: SavedFile) => Promise<Result>,
): Promise<Result> {
  const file = await saveFile(db, upload);
  return claim(file).finally(() => discardArtefact(db, file.fileId));
}
