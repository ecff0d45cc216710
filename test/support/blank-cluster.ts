import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { createCluster } from '../../services/storage/embedded-storage.ts';
import { packageRoot } from '../../workers/system/package-root.ts';

/** An embedded cluster with no tables, to copy. Making one takes 6 s, so it is made once for each version of PGlite. */
export async function blankCluster(): Promise<string> {
  const { dependencies } = JSON.parse(await readFile(join(packageRoot, 'package.json'), 'utf8'));
  const path = join(packageRoot, '.cache', `blank-cluster-${dependencies['@electric-sql/pglite']}`);
  if (existsSync(path)) return path;
  const own = `${path}-${randomUUID()}`;
  await mkdir(dirname(path), { recursive: true });
  await createCluster(own, async () => {});
  // The rename fails if another test has made the cluster first.
  await rename(own, path).catch(() => rm(own, { recursive: true }));
  return path;
}
