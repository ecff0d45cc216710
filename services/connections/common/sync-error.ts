import { storableText } from '../../storage/storable.ts';
import { VaultError } from '../../storage/vault.ts';
import type { Fault, SyncErrorCode } from './kinds.ts';

const transientCodes: SyncErrorCode[] = [
  'unreachable',
  'unknown-host',
  'bad-certificate',
  'timed-out',
  'busy',
  'bad-answer',
  'not-moodle',
  'secret-key',
  'internal',
];

const mostDetail = 500;

/** Another system may quote our request in its refusal, and a request can hold any of these. */
const secrets = [
  // A status URL's key, whose slash may be escaped for JSON or for a form.
  /(?<=status(?:\\*\/|%2F))[\w.-]+/gi,
  // A credential in a query or a form.
  /(?<=(?:token|secret|assertion|verifier)=)[\w.~%-]+/gi,
  // A webhook's secret, and a signed token.
  /whsec_\w+|eyJ[\w-]+\.[\w-]+\.[\w-]+/g,
];

const withoutSecrets = (text: string): string => secrets.reduce((rest, secret) => rest.replace(secret, '…'), text);

/** Why an exchange with another system did not work. Its message and its fault are safe to log and to store. */
export class SyncError extends Error {
  override readonly name = 'SyncError';
  readonly fault: Fault;
  readonly status: number | null;

  constructor(code: SyncErrorCode, words = '', status: number | null = null) {
    // The text is cut before the search to bound its time, with room for a secret that crosses the final cut.
    const detail = storableText(withoutSecrets(words.slice(0, 10 * mostDetail)).slice(0, mostDetail));
    super(`${code}: ${detail}`);
    this.fault = { code, detail };
    this.status = status;
  }
}

export function faultOf(error: unknown): Fault {
  if (error instanceof SyncError) return error.fault;
  return { code: error instanceof VaultError ? 'secret-key' : 'internal', detail: '' };
}

/** Whether trying again unchanged can help. Any other fault needs a person to fix it. */
export const isTransient = ({ code }: Fault): boolean => transientCodes.includes(code);
