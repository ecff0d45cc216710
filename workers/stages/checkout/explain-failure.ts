import { CheckoutError } from '../../../core/git/checkout-error.ts';
import { type CheckoutLimits, tooLarge } from './limits.ts';

/** Names the cause behind git's complaint. A fault of this machine comes back as a plain error. */
export function explainFailure(stderr: string, host: string, limits: CheckoutLimits): Error {
  // The server writes the `remote:` lines and the student writes what is quoted, so neither is evidence.
  const lines = stderr.split('\n').filter((line) => line.trim() && !line.startsWith('remote:'));
  const said = lines.join('\n').replace(/'http[^\s]*'/g, '');
  const status = Number(/returned error: (\d{3})/.exec(said)?.[1]);

  if (/No space left on device|Out of memory|cannot fork|ssh: not found/i.test(said))
    return new Error(`git failed: ${said}`);
  if (status >= 300 && status < 400) return new CheckoutError('redirected');
  if (
    status === 401 ||
    status === 403 ||
    /could not read Username|Authentication failed|Permission denied \(/.test(said)
  ) {
    return new CheckoutError('private');
  }
  if (status === 429 || status >= 500) return new CheckoutError('server-error', { host, status });
  if (status >= 400 || /[Rr]epository +not found|not valid: |not appear to be a git repo/.test(said))
    return new CheckoutError('not-found');
  if (/certificate|Host key verification failed/i.test(said)) return new CheckoutError('bad-certificate', { host });
  if (/unable to access|RPC failed|unexpected disconnect|ssh: connect to host/.test(said))
    return new CheckoutError('unreachable', { host });
  if (/attempting to allocate/.test(said)) return tooLarge(limits);
  return new CheckoutError('unreadable', { detail: (lines.at(-1) ?? '').replace(/\p{Cc}/gu, ' ').slice(0, 200) });
}
