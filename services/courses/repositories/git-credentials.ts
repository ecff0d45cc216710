import { type GitAccess, gitAccessSchema } from '../../../core/git/git-access.ts';
import { unknown } from '../../http/errors.ts';
import type { Database } from '../../storage/database.ts';
import type { GitCredential, Submission } from '../../storage/generated/client.ts';
import type { Vault } from '../../storage/vault.ts';
import type { GitCredentialView } from './contract.ts';
import { gitCredentialSchema } from './contract.ts';
import { ownRepository } from './repository-owners.ts';

const purposeOf = (courseId: number, origin: string): string => `git ${courseId} ${origin}`;

export function saveGitCredential(
  db: Database,
  vault: Vault,
  key: { courseId: number; origin: string },
  access: GitAccess,
): Promise<GitCredential> {
  const sealed = vault.seal(JSON.stringify(access), purposeOf(key.courseId, key.origin));
  const data = { kind: access.kind, sealed, createdAt: new Date() };
  return db.gitCredential.upsert({ where: { courseId_origin: key }, create: { ...key, ...data }, update: data });
}

/**
 * The URL and credential with which to fetch a submission. The course's credential is used only for a repository that
 * the staff have registered to one of the authors.
 */
export async function remoteOf(
  db: Database,
  vault: Vault,
  { id, assignmentId, repoUrl }: Submission,
): Promise<{ url: string; access?: GitAccess }> {
  const { origin } = new URL(repoUrl);
  const course = { assignments: { some: { id: assignmentId } } };
  const credential = await db.gitCredential.findFirst({ where: { origin, course } });
  if (!credential) return { url: repoUrl };

  const assignment = await db.assignment.findUniqueOrThrow({ where: { id: assignmentId } });
  const authors = await db.authorship.findMany({ where: { submissionId: id } });
  const authorIds = authors.map(({ personId }) => personId);
  const url = await ownRepository(db, assignment, authorIds, repoUrl);
  if (!url) return { url: repoUrl };
  const access = gitAccessSchema.parse(
    JSON.parse(vault.open(credential.sealed, purposeOf(credential.courseId, origin))),
  );
  return { url, access };
}

export const viewGitCredential = ({ id, kind, origin, createdAt }: GitCredential): GitCredentialView => ({
  id,
  kind: gitCredentialSchema.shape.kind.parse(kind),
  origin,
  createdAt: createdAt.toISOString(),
});

export async function listGitCredentials(db: Database, courseId: number): Promise<GitCredentialView[]> {
  const credentials = await db.gitCredential.findMany({ where: { courseId }, orderBy: { id: 'asc' } });
  return credentials.map(viewGitCredential);
}

export async function deleteGitCredential(db: Database, courseId: number, id: number): Promise<void> {
  const { count } = await db.gitCredential.deleteMany({ where: { id, courseId } });
  if (count === 0) throw unknown('credential');
}
