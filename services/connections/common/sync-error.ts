import { storableText } from '../../storage/storable.ts';
import type { Fault, SyncErrorCode } from './kinds.ts';

const transientCodes: SyncErrorCode[] = ['unreachable', 'busy', 'bad-answer', 'internal'];

/** Why an exchange with another system did not work. */
export class SyncError extends Error {
  override readonly name = 'SyncError';
  readonly fault: Fault;
  readonly status: number | null;

  constructor(code: SyncErrorCode, detail = '', status: number | null = null) {
    super(`${code}: ${detail}`);
    this.fault = { code, detail: storableText(detail.slice(0, 500)) };
    this.status = status;
  }
}

export const faultOf = (error: unknown): Fault =>
  error instanceof SyncError ? error.fault : { code: 'internal', detail: '' };

/** Whether trying again unchanged can help. Any other fault needs a person to fix it. */
export const isTransient = ({ code }: Fault): boolean => transientCodes.includes(code);
