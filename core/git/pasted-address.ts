import { CheckoutError } from './checkout-error.ts';
import { checkRef, isRefName, parseRepositoryUrl } from './repository-address.ts';

export interface PastedAddress {
  repoUrl: string;
  /** A folder or a file may follow the name, because only the repository knows where a branch's name ends. */
  ref: string | null;
}

/** The pages of a repository that name a ref. The first pattern that matches a URL's path is used. */
const pagesWithRef = [
  // GitLab, whose groups can be nested to any depth.
  /^(?<repo>.+?)\/-\/(?:tree|blob|raw|blame|commits?|tags|releases)\/(?<ref>.+)$/,
  // Azure DevOps.
  /^(?<repo>.*\/_git\/[^/]+)\/commit\/(?<ref>[0-9a-f]+)/,
  // Gitea and Forgejo, which may be installed under a path.
  /^(?<repo>(?:\/[^/]+){2,3}?)\/(?:src|raw|commits)\/(?:branch|commit|(?<tag>tag))\/(?<ref>.+)$/,
  // GitHub.
  /^(?<repo>(?:\/[^/]+){2})\/(?:tree|blob|raw|blame|commits?|releases\/(?<tag>tag))\/(?<ref>.+)$/,
];
const bitbucketPage = /^(?<repo>(?:\/[^/]+){2})\/(?:src|branch)\/(?<ref>.+)$/;
const bitbucketServerPage =
  /^(?<base>.*?)\/(?<kind>projects|users)\/(?<owner>[^/]+)\/repos\/(?<name>[^/]+)(?:\/commits\/(?<ref>[0-9a-f]+))?/;

/** Takes the URL and the branch out of a `git clone` command. Any other text comes back as it is. */
function withoutCommand(text: string): { address: string; branch?: string | undefined } {
  const command = /^(?:[$!]\s*)?git\s+clone\s+(.+)$/.exec(text)?.[1];
  if (!command) return { address: text };
  const words = command.split(/\s+/).map((word) => word.replace(/["']/g, ''));
  const branch = /(?:^| )(?:-b ?|--branch[ =])(\S+)/.exec(words.join(' '))?.[1];
  return { address: words.find((word) => word !== branch && /^[^-].*[:/]/.test(word)) ?? '', branch };
}

/** Rewrites an SSH address, or one with no scheme, as the HTTPS address of the same repository. */
function asHttps(address: string): string {
  const ssh = /^(?:ssh:\/\/(?:[\w.-]+@)?([\w.-]+)(?::\d+)?\/|[\w.-]+@([\w.-]+):\/?)([^@]+)$/.exec(address);
  if (ssh) {
    const url = `https://${ssh[1] ?? ssh[2]}/${ssh[3]}`;
    return url.replace(/^https:\/\/ssh\.(dev\.azure\.com)\/v3\/([^/]+\/[^/]+)\//, 'https://$1/$2/_git/');
  }
  if (/^\w[\w-]*(\.[\w-]+)+(:\d+)?\/./.test(address)) return `https://${address}`;
  // The Clone buttons of these two hosts put the account's name in the URL, and that is no secret.
  return address.replace(/^https:\/\/[\w.-]+@(?=(bitbucket\.org|dev\.azure\.com)\/)/, 'https://');
}

function decoded(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    throw new CheckoutError('malformed-url');
  }
}

/** Splits the address of a repository's page into the path to clone and the ref that the page shows. */
function readPage({ hostname, pathname, searchParams }: URL): { repo: string; ref?: string | undefined } {
  const path = pathname.replace(/\/+$/, '');
  if (path.endsWith('.git')) return { repo: path };

  const version = /^G([BTC])(.+)$/.exec(searchParams.get('version') ?? '');
  if (version) return { repo: path, ref: `${version[1] === 'T' ? 'refs/tags/' : ''}${version[2]}` };

  const server = bitbucketServerPage.exec(path)?.groups;
  if (server) {
    const repo = `${server.base}/scm/${server.kind === 'users' ? '~' : ''}${server.owner}/${server.name}.git`;
    return { repo, ref: server.ref ?? searchParams.get('at') ?? undefined };
  }

  const patterns = hostname === 'bitbucket.org' ? [bitbucketPage, ...pagesWithRef] : pagesWithRef;
  const page = patterns.map((pattern) => pattern.exec(path)?.groups).find(Boolean);
  if (!page?.repo || !page.ref) return { repo: path };
  return { repo: page.repo, ref: `${page.tag ? 'refs/tags/' : ''}${decoded(page.ref)}` };
}

/** Cuts a path at the first folder or file that could not be part of a ref's name, such as one with a space. */
function possibleRef(path: string): string {
  const parts = path.split('/');
  const end = parts.findIndex((_, index) => !isRefName(parts.slice(0, index + 1).join('/')));
  return end > 0 ? parts.slice(0, end).join('/') : path;
}

/** The ref to grade, when the address names one and the sender may have given another beside it. */
function agreedRef(inAddress: string | undefined, given: string | null): string | null {
  if (inAddress === undefined) return given;
  if (given === null || `${inAddress}/`.startsWith(`${given}/`)) return inAddress;
  // A commit is more exact than the branch that it is on.
  if (/^[0-9a-f]{7,40}$/i.test(given) || inAddress === `refs/tags/${given}`) return given;
  throw new CheckoutError('two-refs', { inAddress, given });
}

/** Reads a repository's address as a student pastes it, and applies every rule that needs no network. */
export function readPastedAddress(
  text: string,
  givenRef: string | null | undefined,
  allowedHosts: readonly string[],
): PastedAddress {
  const { address, branch } = withoutCommand(text.trim());
  const url = asHttps(address);
  const { origin } = new URL(parseRepositoryUrl(url, allowedHosts).url);
  const page = readPage(new URL(url));
  // An empty ref means the default branch, as an absent one does.
  const ref = agreedRef(branch ?? (page.ref && possibleRef(page.ref)), givenRef || null);
  if (ref !== null) checkRef(ref);
  return { repoUrl: origin + page.repo, ref };
}
