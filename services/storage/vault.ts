import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { syncFile } from './disk-sync.ts';

/**
 * Encrypts what has to be read back later, such as a token for another system. `purpose` names the row that a secret
 * belongs to and is authenticated with it, so a sealed value cannot be moved to another row.
 */
export interface Vault {
  seal(secret: string, purpose: string): string;
  open(sealed: string, purpose: string): string;
}

export class VaultError extends Error {
  override readonly name = 'VaultError';
}

const cipherName = 'aes-256-gcm';
const nonceBytes = 12;
const authTagLength = 16;
const format = 'v1';

/** Without a key, the vault throws an error on first use that says how to set one. */
export function createVault(given: Buffer | undefined): Vault {
  function key(): Buffer {
    if (given) return given;
    throw new VaultError(
      'Set WARPGRADE_SECRET_KEY to the output of `openssl rand -base64 32`, on the API and on every worker.',
    );
  }
  return {
    seal(secret, purpose) {
      const nonce = randomBytes(nonceBytes);
      const cipher = createCipheriv(cipherName, key(), nonce, { authTagLength }).setAAD(Buffer.from(purpose));
      const text = Buffer.concat([cipher.update(secret), cipher.final()]);
      return `${format}.${Buffer.concat([nonce, cipher.getAuthTag(), text]).toString('base64url')}`;
    },
    open(sealed, purpose) {
      const bytes = Buffer.from(sealed.slice(format.length + 1), 'base64url');
      const textStart = nonceBytes + authTagLength;
      const decipher = createDecipheriv(cipherName, key(), bytes.subarray(0, nonceBytes), { authTagLength });
      try {
        decipher.setAAD(Buffer.from(purpose)).setAuthTag(bytes.subarray(nonceBytes, textStart));
        return Buffer.concat([decipher.update(bytes.subarray(textStart)), decipher.final()]).toString();
      } catch {
        throw new VaultError(
          'A stored secret was encrypted under another WARPGRADE_SECRET_KEY. Restore that key, or enter the secret again.',
        );
      }
    },
  };
}

export const keyFileIn = (folder: string): string => join(folder, 'secret.key');

/** Reads or creates an embedded installation's key, which is kept outside its database. The caller holds the lock. */
export async function keyInFolder(folder: string): Promise<Buffer> {
  const path = keyFileIn(folder);
  if (!existsSync(path)) {
    await writeFile(`${path}.new`, randomBytes(32).toString('base64'), { mode: 0o600, flush: true });
    await rename(`${path}.new`, path);
  }
  // A key that was already here may have just been copied in, beside a restored database.
  await syncFile(path);
  return Buffer.from(await readFile(path, 'utf8'), 'base64');
}
