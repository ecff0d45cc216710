import { SyncError } from '../common/sync-error.ts';
import { standardSignature } from '../common/webhook-signature.ts';
import type { Http } from './http.ts';

export interface OutgoingEvent {
  /** The id stays the same on every try, so that the receiver can recognise a repeat. */
  id: string;
  type: string;
  at: Date;
  data: object;
}

/** Sends as Standard Webhooks describes: anything but 2xx is tried again, except 410, which asks us to stop. */
export async function sendEvent(
  http: Http,
  url: string,
  secret: string,
  { id, type, at, data }: OutgoingEvent,
): Promise<void> {
  const body = JSON.stringify({ type, timestamp: at.toISOString(), data });
  const seconds = Math.floor(Date.now() / 1000);
  const headers = {
    'content-type': 'application/json',
    'webhook-id': id,
    'webhook-timestamp': String(seconds),
    'webhook-signature': standardSignature(secret, id, seconds, body),
  };
  await http({ method: 'POST', url, headers, body, mostBytes: 2 ** 20 }).catch((error: unknown) => {
    const isRefusal = error instanceof SyncError && error.status !== null && error.status !== 410;
    if (!isRefusal || error.fault.code === 'busy') throw error;
    // Standard Webhooks retries these too, so they get a code that is retried and that points at the address.
    throw new SyncError('bad-answer', error.fault.detail, error.status);
  });
}
