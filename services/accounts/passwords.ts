import { randomBytes, scrypt, timingSafeEqual } from 'node:crypto';
import pLimit from 'p-limit';

const cost = { N: 2 ** 14, r: 8, p: 5 };
const scheme = 'scrypt-14-8-5';
const hashBytes = 32;

/** Hashing uses Node's pool of four threads. Two are left free for reading files and resolving host names. */
const inTurn = pLimit(2);
let lastSeconds = 0;

/** Estimates how long a new password would wait before being hashed. */
export const secondsOfHashingWaiting = (): number => (inTurn.pendingCount * lastSeconds) / inTurn.concurrency;

function derive(password: string, salt: string): Promise<Buffer> {
  return inTurn(async () => {
    const began = performance.now();
    const key = await new Promise<Buffer>((resolve, reject) =>
      scrypt(password.normalize('NFKC'), salt, hashBytes, cost, (error, made) =>
        error ? reject(error) : resolve(made),
      ),
    );
    lastSeconds = (performance.now() - began) / 1000;
    return key;
  });
}

export async function hashPassword(password: string): Promise<string> {
  const salt = randomBytes(16).toString('base64url');
  return [scheme, salt, (await derive(password, salt)).toString('base64url')].join('.');
}

/** Takes as long when no hash is stored, so that timing does not reveal which logins exist. */
export async function isPassword(password: string, stored: string | null | undefined): Promise<boolean> {
  const [, salt = '', hash = ''] = stored?.split('.') ?? [];
  const given = await derive(password, salt);
  const expected = Buffer.from(hash, 'base64url');
  return expected.length === hashBytes && timingSafeEqual(given, expected);
}
