import { CheckoutError } from '../../../core/git/checkout-error.ts';
import { chooseRef } from './choose-ref.ts';
import { type Git, GitFailure } from './git.ts';

const fetched = 'refs/submission';

/** Fetches the commit that `ref` names, with as little history as the server allows, and returns its hash. */
export async function fetchCommit(git: Git, submittedUrl: string, ref: string | undefined): Promise<string> {
  const { url, advertised } = await listRefs(git, submittedUrl);
  const choice = chooseRef(advertised, ref);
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
async function listRefs(git: Git, url: string): Promise<{ url: string; advertised: string[] }> {
  try {
    const listing = (await git(['ls-remote', '--', url])).toString();
    return { url, advertised: listing.match(/(?<=^[0-9a-f]{40}\t)(HEAD|refs\/[^\s^:*]+)$/gm) ?? [] };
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
