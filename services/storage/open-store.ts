import { randomBytes } from 'node:crypto';
import type { StorageConfig } from '../runtime/config.ts';
import type { Logger } from '../runtime/log.ts';
import type { Database } from './database.ts';
import type { Storage } from './storage.ts';
import { createVault, keyInFolder, type Vault } from './vault.ts';

export interface Store extends Storage {
  statusSecret: string;
  vault: Vault;
}

export async function openStore(config: StorageConfig, log: Logger): Promise<Store> {
  // Loaded on demand, so that a deployment on Postgres never loads the embedded one.
  const storage =
    config.kind === 'embedded'
      ? await (await import('./embedded-storage.ts')).openEmbeddedStorage(config.folder, log)
      : await (await import('./server-storage.ts')).openServerStorage(config.databaseUrl, config.redisUrl, log);
  const key = config.secretKey ?? (config.kind === 'embedded' ? await keyInFolder(config.folder) : undefined);
  return { ...storage, vault: createVault(key), statusSecret: await install(storage.db) };
}

/** Gives a new database its course, assignment and administrator. Of several processes, one insert wins. */
function install(db: Database): Promise<string> {
  return db.$transaction(async (tx) => {
    const data = { id: 1, statusSecret: randomBytes(32).toString('base64url') };
    const { count } = await tx.installation.createMany({ data, skipDuplicates: true });
    if (count === 1) {
      await tx.course.create({
        data: { name: 'Computación paralela', assignments: { create: { slug: 'ec4', title: 'EC4' } } },
      });
      await tx.person.create({ data: { admin: true } });
    }
    return (await tx.installation.findFirstOrThrow()).statusSecret;
  });
}
