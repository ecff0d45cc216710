import { CheckoutError } from '../../../core/git/checkout-error.ts';
import { checkResolved, parseRepositoryUrl, type RepositoryAddress } from '../../../core/git/repository-address.ts';
import { SyncError } from '../common/sync-error.ts';

function inOurWords<Result>(host: string, rule: () => Result): Result {
  try {
    return rule();
  } catch (error) {
    if (!(error instanceof CheckoutError)) throw error;
    const { code } = error.problem;
    const isAboutHost = code === 'private-host' || code === 'host-not-listed' || code === 'plain-http';
    throw new SyncError(isAboutHost ? code : 'bad-address', host);
  }
}

/** Applies the rule for repository URLs with the LMS host list: any public HTTPS host, or only the listed hosts. */
export function checkAddress(text: string, allowedHosts: readonly string[]): RepositoryAddress {
  if (!/^https?:\/\//i.test(text) || !URL.canParse(text)) throw new SyncError('bad-address');
  const url = new URL(text);
  return inOurWords(url.host, () => parseRepositoryUrl(url.href, allowedHosts));
}

/** For a host that the operator has not listed, every address behind its name must be public. */
export function checkPublic(host: string, addresses: readonly string[]): void {
  inOurWords(host, () => checkResolved({ url: '', host, port: 0, listed: false }, addresses));
}

export const sameOrigin = (first: string, second: string): boolean =>
  URL.canParse(first) && URL.canParse(second) && new URL(first).origin === new URL(second).origin;
