import { Refusal, unknown } from '../http/errors.ts';
import type { Database } from '../storage/database.ts';
import type { Token } from '../storage/generated/client.ts';
import type { ApiTokenView } from './contract.ts';
import { issueToken } from './tokens.ts';

const mostApiTokens = 50;

const viewToken = ({ id, label, createdAt }: Token): ApiTokenView => ({
  id,
  label: label ?? '',
  createdAt: createdAt.toISOString(),
});

export async function listApiTokens(db: Database, personId: number): Promise<ApiTokenView[]> {
  const tokens = await db.token.findMany({ where: { personId, kind: 'api' }, orderBy: { id: 'asc' } });
  return tokens.map(viewToken);
}

export async function createApiToken(
  db: Database,
  personId: number,
  label: string,
): Promise<ApiTokenView & { token: string }> {
  if ((await db.token.count({ where: { personId, kind: 'api' } })) >= mostApiTokens) {
    throw new Refusal(409, 'too-many-tokens', `You have ${mostApiTokens} tokens already. Revoke one first.`);
  }
  const issued = await issueToken(db, { personId, kind: 'api', label });
  return { ...viewToken(issued), token: issued.secret };
}

export async function revokeApiToken(db: Database, personId: number, tokenId: number): Promise<void> {
  const { count } = await db.token.deleteMany({ where: { id: tokenId, personId, kind: 'api' } });
  if (count === 0) throw unknown('token');
}
