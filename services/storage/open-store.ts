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

/** Each kind of storage is imported on demand, so that a deployment on Postgres never loads the embedded database. */
async function openStorage(config: StorageConfig, log: Logger): Promise<Storage> {
  if (config.kind === 'embedded') {
    const { openEmbeddedStorage } = await import('./embedded-storage.ts');
    return openEmbeddedStorage(config.folder, log);
  }
  const { openServerStorage } = await import('./server-storage.ts');
  return openServerStorage(config.databaseUrl, config.redisUrl, log);
}

export async function openStore(config: StorageConfig, log: Logger): Promise<Store> {
  const storage = await openStorage(config, log);
  let key = config.secretKey;
  if (!key && config.kind === 'embedded') key = await keyInFolder(config.folder);
  return { ...storage, vault: createVault(key), statusSecret: await install(storage.db) };
}

/**
 * Gives a new database its first course, assignment and administrator, and returns the secret for status URLs. If
 * several processes start at once, only the one whose insert succeeds creates them.
 */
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
