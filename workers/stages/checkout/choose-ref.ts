import { CheckoutError } from '../../../core/git/checkout-error.ts';

export type Choice = { kind: 'ref'; name: string } | { kind: 'commit'; hash: string };

/** Picks what to fetch, given the names that the server advertises and the ref that the student asked for, if any. */
export function chooseRef(advertised: string[], ref: string | undefined): Choice {
  if (advertised.length === 0) throw new CheckoutError('empty');
  if (ref === undefined) return { kind: 'ref', name: defaultRef(advertised) };
  const name = [ref, `refs/heads/${ref}`, `refs/tags/${ref}`].find((candidate) => advertised.includes(candidate));
  if (name) return { kind: 'ref', name };
  if (/^[0-9a-f]{7,40}$/i.test(ref)) return { kind: 'commit', hash: ref.toLowerCase() };
  throw new CheckoutError('unknown-ref', { ref });
}

/** A server's HEAD dangles when the student only ever pushed a branch of another name. */
function defaultRef(advertised: string[]): string {
  const branches = advertised.filter((name) => name.startsWith('refs/heads/'));
  const usual = ['HEAD', 'refs/heads/main', 'refs/heads/master'].find((name) => advertised.includes(name));
  const chosen = usual ?? (branches.length === 1 ? branches[0] : undefined);
  if (chosen) return chosen;
  const names = advertised.slice(0, 10).map((name) => name.replace(/^refs\/(heads|tags)\//, '').slice(0, 80));
  throw new CheckoutError('no-default-branch', { refs: names.join(', ') });
}
