import type { z } from 'zod';
import { CheckoutError } from '../../../core/git/checkout-error.ts';
import type { GitAccess } from '../../../core/git/git-access.ts';
import { parseRepositoryUrl } from '../../../core/git/repository-address.ts';
import { invalidField, Refusal } from '../../http/errors.ts';
import type { gitCredentialBodySchema } from './contract.ts';

/** How an OpenSSH key with no passphrase begins: the format's name, and "none" as its cipher. */
const unencryptedKey = 'openssh-key-v1\0\0\0\0\x04none';

function privateKeyIn(text: string): string {
  const base64 = /-----BEGIN OPENSSH PRIVATE KEY-----([\w+/=\s]+)-----END OPENSSH/.exec(text)?.[1]?.replace(/\s/g, '');
  if (!base64) {
    throw invalidField('privateKey', {
      es: 'pega el archivo privado que escribe `ssh-keygen -t ed25519`, no el .pub.',
      en: 'paste the private file that `ssh-keygen -t ed25519` writes, not the .pub one.',
    });
  }
  if (!Buffer.from(base64, 'base64').toString('latin1').startsWith(unencryptedKey)) {
    throw invalidField('privateKey', {
      es: 'tiene una frase de contraseña. Quítala con `ssh-keygen -p`.',
      en: 'it has a passphrase. Remove that with `ssh-keygen -p`.',
    });
  }
  return `-----BEGIN OPENSSH PRIVATE KEY-----\n${base64.replace(/.{1,70}/g, '$&\n')}-----END OPENSSH PRIVATE KEY-----\n`;
}

function allowedOrigin(url: string, gitHosts: string[]): string {
  try {
    return new URL(parseRepositoryUrl(url, gitHosts).url).origin;
  } catch (error) {
    throw error instanceof CheckoutError
      ? new Refusal(400, error.problem.code, { es: error.messageIn('es'), en: error.message })
      : error;
  }
}

export function credentialIn(
  body: z.infer<typeof gitCredentialBodySchema>,
  gitHosts: string[],
): { origin: string; access: GitAccess } {
  const origin = allowedOrigin(body.origin, gitHosts);
  if (body.kind === 'token') return { origin, access: { kind: 'token', user: body.user, token: body.token } };

  const { user, sshPort } = body;
  allowedOrigin(`https://${new URL(origin).hostname}:${sshPort}`, gitHosts);
  const hostKeys = body.hostKey.match(/\b(ssh-ed25519|ssh-rsa|ecdsa-sha2-nistp\d+) [A-Za-z0-9+/]+=*/g);
  if (!hostKeys) {
    throw invalidField('hostKey', {
      es: 'no contiene ninguna clave pública. Pega lo que imprime `ssh-keyscan HOST`.',
      en: 'it holds no public key. Paste what `ssh-keyscan HOST` prints.',
    });
  }
  return { origin, access: { kind: 'deploy-key', user, sshPort, privateKey: privateKeyIn(body.privateKey), hostKeys } };
}
