import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { parse, stringify } from 'yaml';
import type { Rules } from '../../../core/course/rules.ts';
import type { Lang } from '../../../core/language.ts';
import { loadPack } from '../../../core/pack/load-pack.ts';
import type { Pack } from '../../../core/pack/pack.ts';
import { filesOf } from '../../../core/pack/pack.ts';
import { publicPartOf } from '../../../core/pack/public-part.ts';
import { packFileName } from '../../../core/rubric/built-in-files.ts';
import { plainYaml } from '../../../core/rubric/plain-yaml.ts';
import { Allowance } from '../../../workers/stages/unpack/allowance.ts';
import { extract } from '../../../workers/stages/unpack/extract.ts';
import { topOf } from '../../../workers/stages/unpack/open-inner.ts';
import { withScratch } from '../../../workers/system/scratch.ts';
import type { Upload } from '../../storage/saved-files.ts';

/** The pack's own, smaller limits apply afterwards, to those files that belong to it. */
const unpackLimits = { bytes: 64 * 2 ** 20, files: 2000 };

/** Reads an uploaded archive of a pack's folder. Whatever is wrong is a `PackError` or a `CheckoutError`. */
export function packInArchive({ name, bytes }: Upload, lang: Lang): Promise<Pack> {
  return withScratch(async (scratch) => {
    const file = join(scratch, 'upload');
    const into = join(scratch, 'pack');
    await writeFile(file, bytes);
    await extract({ file, name, into, allowance: new Allowance(unpackLimits) });
    return loadPack(await topOf(into), lang);
  });
}

/** The text of pack.yml. A rubric that was stored before there were packs is one line of JSON, which nobody could edit. */
export function packText(pack: Pack): string {
  const text = Buffer.from(pack.files[packFileName] ?? '', 'base64').toString();
  return /^\{.*\}$/.test(text) ? stringify(parse(plainYaml(text))) : text;
}

function zipOf(pack: Pack, isWanted: (path: string) => boolean): Buffer {
  const files = filesOf(pack).set(packFileName, Buffer.from(packText(pack)));
  return Buffer.from(zipSync(Object.fromEntries([...files].filter(([path]) => isWanted(path)))));
}

export const wholeArchive = (pack: Pack): Buffer => zipOf(pack, () => true);

/** The references that the instructor wrote go out only with `shareReferences`. The library's come with Warpgrade anyway. */
export function publicArchive(pack: Pack, { shareReferences }: Pick<Rules, 'shareReferences'>): Buffer {
  const ownTasks = pack.tasks.flatMap((task) => (task.description && !task.isFromLibrary ? task : []));
  const withheld = shareReferences ? [] : ownTasks.flatMap(({ references }) => references.map(({ path }) => path));
  return zipOf(publicPartOf(pack), (path) => !withheld.includes(path));
}
