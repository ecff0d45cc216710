import type { ApiContext } from '../../http/context.ts';
import type { Serve } from '../../http/router.ts';
import * as api from './contract.ts';
import { credentialIn } from './git-credential-body.ts';
import { deleteGitCredential, listGitCredentials, saveGitCredential, viewGitCredential } from './git-credentials.ts';

export function gitCredentialRoutes(serve: Serve, { store: { db, vault }, config }: ApiContext): void {
  serve(api.listGitCredentials, ({ scope }) => listGitCredentials(db, scope.course.id));

  serve(api.saveGitCredential, async ({ scope, body }) => {
    const { origin, access } = credentialIn(body, config.gitHosts);
    return viewGitCredential(await saveGitCredential(db, vault, { courseId: scope.course.id, origin }, access));
  });

  serve(api.deleteGitCredential, async ({ scope, params }) => {
    await deleteGitCredential(db, scope.course.id, params.credential);
    return {};
  });
}
