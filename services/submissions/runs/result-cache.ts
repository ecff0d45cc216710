import { buffer } from 'node:stream/consumers';
import type { ResultCache } from '../../../workers/system/result-cache.ts';
import type { PackDigest } from '../../courses/stored-packs.ts';
import { chunksOf, saveBytes } from '../../storage/artefacts.ts';
import type { Database } from '../../storage/database.ts';

const keptForMs = 7 * 24 * 60 * 60 * 1000;
/** This many entries cover a few dozen commits. */
const mostPerStudent = 200;

/**
 * One student's cache of grading results for one version of a pack. With `afresh` every lookup misses, so that a regrade
 * redoes all the work.
 */
export function resultCacheOf(
  db: Database,
  personId: number,
  { afresh, packDigest = null }: { afresh: boolean; packDigest?: PackDigest },
): ResultCache {
  const keyOf = (name: string) => (packDigest === null ? name : `${packDigest} ${name}`);
  return {
    async get(name) {
      if (afresh) return null;
      const key = keyOf(name);
      const [row] = await db.cacheEntry.updateManyAndReturn({ where: { personId, key }, data: { usedAt: new Date() } });
      return row ? buffer(chunksOf(db, row.artefactId)) : null;
    },
    async put(name, value) {
      const key = keyOf(name);
      const data = { artefactId: await saveBytes(db, value), usedAt: new Date() };
      await db.cacheEntry.upsert({
        where: { personId_key: { personId, key } },
        create: { personId, key, ...data },
        update: data,
      });
      const oldest = await db.cacheEntry.findMany({
        where: { personId },
        orderBy: { usedAt: 'desc' },
        skip: mostPerStudent,
      });
      if (oldest.length > 0) {
        await db.cacheEntry.deleteMany({ where: { personId, key: { in: oldest.map((row) => row.key) } } });
      }
    },
  };
}

/** Deletes the entries that have not been used lately. The next sweep deletes their artefacts. */
export async function forgetUnusedCacheEntries(db: Database): Promise<void> {
  await db.cacheEntry.deleteMany({ where: { usedAt: { lt: new Date(Date.now() - keptForMs) } } });
}
