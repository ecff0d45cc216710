import { CheckoutError } from '../../../core/git/checkout-error.ts';

/** `path` is the folder or file that followed the ref, as in the address of a repository's page. It may be empty. */
export type Choice = ({ kind: 'ref'; name: string } | { kind: 'commit'; hash: string }) & { path: string };

/** Picks what to fetch, given the names that the server advertises and the ref that the student asked for, if any. */
export function chooseRef(advertised: string[], ref: string | undefined): Choice {
  if (advertised.length === 0) throw new CheckoutError('empty');
  if (ref === undefined) return { kind: 'ref', name: defaultRef(advertised), path: '' };
  const parts = ref.split('/');
  // A branch's name can have slashes, so the longest name that the repository has is the one meant.
  for (let length = parts.length; length > 0; length--) {
    const start = parts.slice(0, length).join('/');
    const name = [start, `refs/heads/${start}`, `refs/tags/${start}`].find((each) => advertised.includes(each));
    if (name) return { kind: 'ref', name, path: parts.slice(length).join('/') };
  }
  const [hash = '', ...path] = parts;
  if (/^[0-9a-f]{7,40}$/i.test(hash)) return { kind: 'commit', hash: hash.toLowerCase(), path: path.join('/') };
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
