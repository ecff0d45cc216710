import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { CheckoutError } from '../../../core/git/checkout-error.ts';
import type { Lang } from '../../../core/language.ts';
import { builtInPackNames, loadPack } from '../../../core/pack/load-pack.ts';
import { type Pack, PackError } from '../../../core/pack/pack.ts';
import { isArchiveName } from '../../../workers/stages/unpack/file-kinds.ts';
import { unpackUpload } from '../../../workers/stages/unpack/unpack.ts';
import { withScratch } from '../../../workers/system/scratch.ts';
import { standInForWithheld } from './withheld-references.ts';

export const isBuiltIn = (named: string): boolean => builtInPackNames().includes(named);

/** Reads a built-in pack by its name, or any other from its folder or an archive of that folder. */
export async function openPack(named: string, lang: Lang, { mayLackReferences = false } = {}): Promise<Pack> {
  const isArchive = isArchiveName(named) && statSync(named, { throwIfNoEntry: false })?.isFile();
  if (!isArchive) return loadPack(named, lang);
  return withScratch(async (folder) => {
    await unpackUpload(named, basename(named), folder).catch((error: unknown) => {
      throw error instanceof CheckoutError ? new PackError(error.messageIn(lang), { cause: error }) : error;
    });
    if (mayLackReferences) await standInForWithheld(folder);
    return loadPack(folder, lang);
  });
}
