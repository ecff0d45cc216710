import { createHash, createPrivateKey, createPublicKey, generateKeyPair, type JsonWebKey } from 'node:crypto';
import { promisify } from 'node:util';
import { type JWTPayload, SignJWT } from 'jose';

export async function newPrivateKey(): Promise<string> {
  const { privateKey } = await promisify(generateKeyPair)('rsa', { modulusLength: 2048 });
  return String(privateKey.export({ type: 'pkcs8', format: 'pem' }));
}

export const publicPem = (privateKey: string): string =>
  String(createPublicKey(privateKey).export({ type: 'spki', format: 'pem' }));

const keyId = (privateKey: string): string =>
  createHash('sha256').update(publicPem(privateKey)).digest('hex').slice(0, 16);

export const publicJwk = (privateKey: string): JsonWebKey => ({
  ...createPublicKey(privateKey).export({ format: 'jwk' }),
  kid: keyId(privateKey),
  alg: 'RS256',
  use: 'sig',
});

export function signAsTool(privateKey: string, claims: JWTPayload, lifeSeconds: number): Promise<string> {
  return new SignJWT(claims)
    .setProtectedHeader({ alg: 'RS256', typ: 'JWT', kid: keyId(privateKey) })
    .setIssuedAt()
    .setExpirationTime(`${lifeSeconds}s`)
    .sign(createPrivateKey(privateKey));
}
