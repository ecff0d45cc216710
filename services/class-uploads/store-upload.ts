import { createHash } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { CheckoutError } from '../../core/git/checkout-error.ts';
import type { Localised } from '../../core/language.ts';
import { digestOf } from '../../workers/stages/unpack/tree-digest.ts';
import { listFiles } from '../../workers/system/list-files.ts';
import { withScratch } from '../../workers/system/scratch.ts';
import { Refusal } from '../http/errors.ts';
import type { AssignmentScope } from '../http/scope.ts';
import { saveBytes, saveFolder } from '../storage/artefacts.ts';
import type { Database } from '../storage/database.ts';
import type { Prisma } from '../storage/generated/client.ts';
import type { Upload } from '../storage/saved-files.ts';
import { storable, storableText } from '../storage/storable.ts';
import { type ClassHandIn, senderSchema } from './layouts/class-hand-in.ts';
import { gatherHandIn, type OpenedClass, openClass } from './open-class.ts';

/**
 * The `sender` of a stored item. An item's file is the hand-in's folder as a tarball or, where the student gave a
 * repository, the PDF that `report` names.
 */
export const storedSenderSchema = senderSchema.extend({
  repoUrl: z.string().nullable().default(null),
  report: z.string().nullable().default(null),
});

export const inBothLanguages = (error: CheckoutError): Localised => ({
  es: error.messageIn('es'),
  en: error.messageIn('en'),
});

const sha256 = (content: string | Buffer): string => createHash('sha256').update(content).digest('hex');

type NewItem = Prisma.ClassUploadItemCreateManyUploadInput;

function storeFiles(db: Database, opened: OpenedClass, handIn: ClassHandIn): Promise<NewItem> {
  return withScratch(async (folder): Promise<NewItem> => {
    try {
      const { repoUrl, report } = await gatherHandIn(opened, handIn, folder);
      const sender = storable({ ...handIn.sender, repoUrl, report });
      const digest = sha256(`${repoUrl} ${await digestOf(folder, await listFiles(folder))}`);
      if (repoUrl === null) return { sender, digest, fileId: await saveFolder(db, folder) };
      return { sender, digest, fileId: report && (await saveBytes(db, await readFile(join(folder, report)))) };
    } catch (error) {
      if (!(error instanceof CheckoutError)) throw error;
      return { sender: storable(handIn.sender), digest: '', obstacle: storable(inBothLanguages(error)) };
    }
  });
}

/** Stores every hand-in of an archive, all or none, and returns the upload's id. An archive is stored only once. */
export async function storeUpload(
  db: Database,
  { assignment, personId }: AssignmentScope,
  { name, bytes }: Upload,
): Promise<number> {
  const identity = { assignmentId: assignment.id, digest: sha256(bytes) };
  const findEarlier = () => db.classUpload.findUnique({ where: { assignmentId_digest: identity } });
  const earlier = await findEarlier();
  if (earlier) return earlier.id;
  return withScratch(async (scratch) => {
    const file = join(scratch, 'archive');
    await writeFile(file, bytes);
    const opened = await openClass(file, name, join(scratch, 'class')).catch((error: unknown) => {
      throw error instanceof CheckoutError ? new Refusal(400, error.problem.code, inBothLanguages(error)) : error;
    });
    const items: NewItem[] = [];
    for (const handIn of opened.handIns) items.push(await storeFiles(db, opened, handIn));
    const { layout, strays } = opened;
    const described = { name: storableText(name).slice(0, 255), layout, strays: strays.map(storableText) };
    const data = { ...identity, ...described, authorId: personId, items: { createMany: { data: items } } };
    // The same archive may have been sent twice at once, and then the other request has stored it.
    const { id } = await db.classUpload
      .create({ data })
      .catch(async (error: unknown) => (await findEarlier()) ?? Promise.reject(error));
    return id;
  });
}
