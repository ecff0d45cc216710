import { createHmac } from 'node:crypto';
import { z } from 'zod';
import { Refusal } from '../../../http/errors.ts';
import { type Incoming, parseEvent, parseJson, requireSecret } from '../../common/incoming.ts';
import type { ForgeKind } from '../../common/kinds.ts';
import { keyOf } from '../../common/secrets.ts';
import { verifyWebhook } from '../../common/webhook-signature.ts';
import type { Push } from './push.ts';

const sha = z.string().regex(/^[0-9a-f]{40}([0-9a-f]{24})?$/, 'must be a commit id');
const line = z.string().regex(/^[^\p{Cc}\p{Cs}]{1,500}$/u, 'must be one line of up to 500 characters');
const path = line.refine(
  (text) => /^[\w.-]+(\/[\w.-]+)+$/.test(text) && !/(^|\/)\.+(\/|$)/.test(text),
  'must be owner/name',
);
const moved = { ref: line, before: sha, after: sha };

const githubStyleSchema = z.object({
  ...moved,
  head_commit: z.object({ id: sha }).nullish(),
  repository: z.object({ full_name: path, clone_url: line, default_branch: line }),
  sender: z.object({ login: line }).nullish(),
});

const gitlabSchema = z.object({
  ...moved,
  checkout_sha: sha.nullish(),
  user_username: line.nullish(),
  project: z.object({ path_with_namespace: path, git_http_url: line, default_branch: line }),
});

const isDeletion = (after: string): boolean => /^0+$/.test(after);

/** The pushed commit. For an annotated tag, `after` names the tag object instead, so the head commit is used. */
const commitOf = (ref: string, after: string, head: string | null | undefined): string =>
  ref.startsWith('refs/tags/') ? (head ?? after) : after;

function readGitlab({ headers, body }: Incoming, secret: string): Push | null {
  if (headers['webhook-signature'] && !headers['x-gitlab-token']) verifyWebhook(keyOf(secret), headers, body);
  else requireSecret(headers['x-gitlab-token'], secret, 'The header x-gitlab-token');
  if (!['Push Hook', 'Tag Push Hook'].includes(String(headers['x-gitlab-event']))) return null;
  const { ref, before, after, checkout_sha, user_username, project } = parseEvent(
    gitlabSchema,
    parseJson(String(body)),
  );
  if (isDeletion(after)) return null;
  return {
    cloneUrl: project.git_http_url,
    repository: project.path_with_namespace,
    defaultBranch: project.default_branch,
    ref,
    before,
    commit: commitOf(ref, after, checkout_sha),
    pusher: user_username ?? null,
  };
}

export const hexSignature = (secret: string, signed: Buffer | string): string =>
  createHmac('sha256', secret).update(signed).digest('hex');

/** Verifies a forge's event and gives its push. Null for a ping, a deletion or any other event. */
export function readPush(kind: ForgeKind, incoming: Incoming, secret: string): Push | null {
  if (kind === 'gitlab') return readGitlab(incoming, secret);
  const { headers, body } = incoming;
  const isForm = headers['content-type']?.startsWith('application/x-www-form-urlencoded');
  const payload = isForm ? new URLSearchParams(String(body)).get('payload') : String(body);
  if (kind === 'github') {
    requireSecret(
      headers['x-hub-signature-256'],
      `sha256=${hexSignature(secret, body)}`,
      'The header x-hub-signature-256',
    );
  } else {
    // Gitea and Forgejo sign a form's decoded field, whereas GitHub signs the encoded body.
    const header = `x-${kind}-signature`;
    requireSecret(headers[header], hexSignature(secret, isForm ? (payload ?? '') : body), `The header ${header}`);
  }
  if (headers[`x-${kind}-event`] !== 'push') return null;
  if (payload === null) throw new Refusal(400, 'invalid-request', 'The form has no field "payload".');
  const { ref, before, after, head_commit, repository, sender } = parseEvent(githubStyleSchema, parseJson(payload));
  // Gitea's test delivery is a push that moves nothing.
  if (isDeletion(after) || before === after) return null;
  return {
    cloneUrl: repository.clone_url,
    repository: repository.full_name,
    defaultBranch: repository.default_branch,
    ref,
    before,
    commit: commitOf(ref, after, head_commit?.id),
    pusher: sender?.login ?? null,
  };
}

/** Whether a push matches a link's trigger: a branch, `tag:` and a prefix, or null for the default branch. */
export function triggers(trigger: string | null, { ref, defaultBranch }: Push): boolean {
  if (trigger?.startsWith('tag:')) return ref.startsWith(`refs/tags/${trigger.slice('tag:'.length)}`);
  return ref === `refs/heads/${trigger ?? defaultBranch}`;
}
