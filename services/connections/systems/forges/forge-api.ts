import { z } from 'zod';
import type { CommitStatus } from '../../../grades/outbox/payload.ts';
import type { ForgeKind } from '../../common/kinds.ts';
import { SyncError } from '../../common/sync-error.ts';
import { bearer, type Credential, type Http, jsonIn, parseAnswer } from '../../outbound/http.ts';

export interface StatusLabel {
  context: string;
  description: string;
  url: string;
}

export interface Forge {
  /** Tests the token, and returns the name of its user. */
  test(): Promise<string>;
  headOf(repository: string, branch: string): Promise<string>;
  setStatus(status: CommitStatus, label: StatusLabel): Promise<void>;
}

export function apiRoot(kind: ForgeKind, baseUrl: string): string {
  if (kind === 'github') return baseUrl === 'https://github.com' ? 'https://api.github.com' : `${baseUrl}/api/v3`;
  return `${baseUrl}/api/${kind === 'gitlab' ? 'v4' : 'v1'}`;
}

// `success` only says that there is a grade, however low, because a status can be public. A superseded commit gets it
// too, because GitHub has no neutral state.
const githubStyleStates = {
  pending: 'pending',
  graded: 'success',
  failed: 'error',
  declined: 'error',
  superseded: 'success',
};
const gitlabStates = {
  pending: 'pending',
  graded: 'success',
  failed: 'failed',
  declined: 'canceled',
  superseded: 'canceled',
};

const userSchema = z.union([z.object({ login: z.string() }), z.object({ username: z.string() })]);
const branchSchema = z.object({ commit: z.union([z.object({ id: z.string() }), z.object({ sha: z.string() })]) });

export function forgeApi(http: Http, kind: ForgeKind, baseUrl: string, token: string): Forge {
  const root = apiRoot(kind, baseUrl);
  const isGitlab = kind === 'gitlab';
  const credential: Credential = isGitlab
    ? { origin: root, secret: token, headers: { 'private-token': token } }
    : bearer(root, token);
  const headers = { accept: kind === 'github' ? 'application/vnd.github+json' : 'application/json' };
  const project = (repository: string) =>
    isGitlab ? `/projects/${encodeURIComponent(repository)}` : `/repos/${repository}`;
  const get = async <Shape>(path: string, schema: z.ZodType<Shape>) =>
    parseAnswer(schema, jsonIn(await http({ url: root + path, headers, credential })));

  return {
    async test() {
      const user = await get('/user', userSchema);
      return 'login' in user ? user.login : user.username;
    },
    async headOf(repository, branch) {
      const path = `${project(repository)}${isGitlab ? '/repository' : ''}/branches/${encodeURIComponent(branch)}`;
      const { commit } = await get(path, branchSchema);
      return 'id' in commit ? commit.id : commit.sha;
    },
    async setStatus({ repository, commit, state }, { context, description, url }) {
      const named = isGitlab
        ? { state: gitlabStates[state], name: context }
        : { state: githubStyleStates[state], context };
      await http({
        method: 'POST',
        url: `${root}${project(repository)}/statuses/${commit}`,
        headers: { ...headers, 'content-type': 'application/json' },
        body: JSON.stringify({ ...named, description, target_url: url }),
        credential,
      }).catch((error: unknown) => {
        // GitLab answers with this error when it is told the same state twice.
        const isRepeat = error instanceof SyncError && /Cannot transition status/.test(error.fault.detail);
        if (!isRepeat || state !== 'pending') throw error;
      });
    },
  };
}
