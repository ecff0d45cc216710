import { CheckoutError } from '../../../core/git/checkout-error.ts';
import { type Choice, chooseRef } from './choose-ref.ts';
import { type Git, GitFailure } from './git.ts';

const fetched = 'refs/submission';

export interface Fetched {
  commit: string;
  /** Null for a tag or a commit. */
  branch: string | null;
  /** The folder or file that followed the ref, or nothing. */
  path: string;
}

interface Listing {
  url: string;
  advertised: string[];
  /** The ref that HEAD stands for, if the server says. */
  head: string | undefined;
}

/** Fetches the commit that `ref` names, with as little history as the server allows. */
export async function fetchCommit(git: Git, submittedUrl: string, ref: string | undefined): Promise<Fetched> {
  const { url, advertised, head } = await listRefs(git, submittedUrl);
  const choice = chooseRef(advertised, ref);
  const commit = await fetchChoice(git, url, choice, ref);
  const { path } = choice;
  // If the commit has no such path, the whole text was the name of a branch that is not there.
  if (path && (await git(['ls-tree', commit, '--', path])).length === 0) {
    throw new CheckoutError('unknown-ref', { ref: ref ?? path });
  }
  if (choice.kind === 'commit') return { commit, branch: null, path };
  const name = choice.name === 'HEAD' ? head : choice.name;
  return { commit, branch: name?.match(/^refs\/heads\/(.+)/)?.[1] ?? null, path };
}

async function fetchChoice(git: Git, url: string, choice: Choice, ref: string | undefined): Promise<string> {
  const fetch = (refspecs: string[], ...flags: string[]) =>
    git(['fetch', '--quiet', '--no-tags', '--no-recurse-submodules', ...flags, '--', url, ...refspecs]);

  if (choice.kind === 'ref') {
    const refspecs = [`${choice.name}:${fetched}`];
    await fetch(refspecs, '--depth=1').catch(onFailure(/does not support shallow/, () => fetch(refspecs)));
    return commitOf(git, fetched, ref ?? choice.name);
  }

  // An abbreviated hash can only be found in the history, and not every server hands out a commit by its full one.
  const fetchHistory = () => fetch(['refs/heads/*:refs/heads/*', 'refs/tags/*:refs/tags/*']);
  const refused = /does not support shallow|unadvertised object|not our ref|couldn't find remote ref/;
  if (choice.hash.length < 40) await fetchHistory();
  else await fetch([choice.hash], '--depth=1').catch(onFailure(refused, fetchHistory));
  return commitOf(git, choice.hash, choice.hash);
}

/** GitLab redirects a URL without `.git` to the one with it. Redirects are never followed, so we ask for that one. */
async function listRefs(git: Git, url: string): Promise<Listing> {
  try {
    const listing = (await git(['ls-remote', '--symref', '--', url])).toString();
    const head = /^ref: (\S+)\tHEAD$/m.exec(listing)?.[1];
    return { url, head, advertised: listing.match(/(?<=^[0-9a-f]{40}\t)(HEAD|refs\/[^\s^:*]+)$/gm) ?? [] };
  } catch (error) {
    if (url.endsWith('.git') || !(error instanceof GitFailure && /returned error: 30\d/.test(error.message)))
      throw error;
    return listRefs(git, `${url}.git`).catch(() => Promise.reject(error));
  }
}

async function commitOf(git: Git, revision: string, asked: string): Promise<string> {
  const hash = await git(['rev-parse', '--verify', `${revision}^{commit}`]).catch(
    onFailure(/Needed a single revision/, () => Promise.reject(new CheckoutError('unknown-ref', { ref: asked }))),
  );
  return hash.toString().trim();
}

function onFailure<Result>(complaint: RegExp, instead: () => Promise<Result>): (error: unknown) => Promise<Result> {
  return (error) => (error instanceof GitFailure && complaint.test(error.message) ? instead() : Promise.reject(error));
}
