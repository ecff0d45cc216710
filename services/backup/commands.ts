import { randomUUID } from 'node:crypto';
import { createReadStream, createWriteStream, existsSync } from 'node:fs';
import { open, rm, stat } from 'node:fs/promises';
import type { Writable } from 'node:stream';
import { type DatabaseConfig, loadDatabaseConfig } from '../runtime/config.ts';
import { messageOf } from '../runtime/log.ts';
import { renameDurably } from '../storage/disk-sync.ts';
import { keyFileIn, keyInFolder } from '../storage/vault.ts';
import { type Header, keyCheckOf, readBackup } from './backup-file.ts';
import { dump } from './dump.ts';
import { load } from './load.ts';
import { withExistingDatabase, withNewDatabase } from './sessions.ts';

export interface CommandParts {
  data: string | undefined;
  env: NodeJS.ProcessEnv;
  tell(text: string): void;
}

const nameOf = (config: DatabaseConfig): string =>
  'folder' in config ? config.folder : 'the database at DATABASE_URL';

/** The encryption key that a service would use with these settings. No key is created if there is none. */
async function keyFor(config: DatabaseConfig): Promise<Buffer | undefined> {
  if (config.secretKey || !('folder' in config) || !existsSync(keyFileIn(config.folder))) return config.secretKey;
  return keyInFolder(config.folder);
}

async function mayBeReplaced(file: string): Promise<boolean> {
  const stats = await stat(file).catch(() => null);
  if (!stats?.isFile() || stats.size === 0) return stats?.isFile() ?? true;
  const input = createReadStream(file);
  const opened = readBackup(input, file).finally(() => input.destroy());
  return opened.then(Boolean, () => false);
}

/** The file gets its name only once it is whole and on the disk, so a failed backup never replaces a good one. */
async function writeWhole<Result>(file: string, write: (output: Writable) => Promise<Result>): Promise<Result> {
  if (!(await mayBeReplaced(file))) throw new Error(`${file} exists and is no backup, so it is not replaced.`);
  const draft = `${file}.${randomUUID().slice(0, 8)}.partial`;
  try {
    await (await open(draft, 'wx', 0o600)).close();
  } catch (error) {
    throw new Error(`Cannot write ${file}: ${messageOf(error)}`);
  }
  const output = createWriteStream(draft, { flags: 'r+', flush: true });
  try {
    const result = await write(output);
    await renameDurably(draft, file);
    return result;
  } finally {
    output.on('error', () => {}).destroy();
    await rm(draft, { force: true });
  }
}

/** `warpgrade backup`. */
export async function backupCommand(file: string, { data, env, tell }: CommandParts): Promise<void> {
  const config = loadDatabaseConfig(env, data);
  const write = (output: Writable) =>
    withExistingDatabase(config, async (session) => dump(session, await keyFor(config), output));
  const { header, rows } = await (file === '-' ? write(process.stdout) : writeWhole(file, write));
  tell(`Saved ${rows} rows of ${nameOf(config)} to ${file === '-' ? 'standard output' : file}.`);
  if (!header.secrets) return;
  const key = 'folder' in config && !config.secretKey ? keyFileIn(config.folder) : 'WARPGRADE_SECRET_KEY';
  tell(
    `It holds encrypted credentials (${header.secrets.count}) and not their key. Keep a copy of ${key} apart from it.`,
  );
}

function keyWarning({ secrets }: Header, key: Buffer | undefined, config: DatabaseConfig): string | null {
  if (!secrets || (key && (secrets.keyCheck === null || secrets.keyCheck === keyCheckOf(key)))) return null;
  const orCopy = 'folder' in config ? `, or copy that file to ${keyFileIn(config.folder)}` : '';
  return (
    `WARNING: the stored credentials (${secrets.count}) cannot be read ${key ? 'with this key' : 'without their key'}. ` +
    `Before starting, set WARPGRADE_SECRET_KEY to the old key, which embedded storage keeps in secret.key${orCopy}. ` +
    'If it is lost, enter the Git credentials and connections again.'
  );
}

/** `warpgrade restore`. */
export async function restoreCommand(file: string, { data, env, tell }: CommandParts): Promise<void> {
  const config = loadDatabaseConfig(env, data);
  const isMissing = file !== '-' && (!existsSync(file) || (await stat(file)).isDirectory());
  if (isMissing) throw new Error(`There is no file ${file}.`);
  const [input, name] = file === '-' ? [process.stdin, 'Standard input'] : [createReadStream(file), file];
  try {
    const { header, entries } = await readBackup(input, name);
    const { rows, skipped } = await withNewDatabase(config, (session) => load(session, header, entries));
    tell(`Restored ${rows} rows, as they were at ${header.createdAt}, into ${nameOf(config)}.`);
    if (skipped.length > 0) tell(`WARNING: left out tables that are not Warpgrade's: ${skipped.join(', ')}.`);
    const warning = keyWarning(header, await keyFor(config), config);
    if (warning) tell(warning);
  } finally {
    input.destroy();
  }
}
