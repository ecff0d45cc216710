import { createHash, randomBytes } from 'node:crypto';
import type { TokenHolder } from '../http/caller.ts';
import type { Database, Transaction } from '../storage/database.ts';
import type { Token } from '../storage/generated/client.ts';
import type { TokenKind } from '../storage/generated/enums.ts';
import { adminName } from './people.ts';

/** Tokens are random, so a fast unsalted hash is safe, and it lets a token be looked up by its hash. */
const hashOf = (token: string) => createHash('sha256').update(token).digest('hex');

export interface NewToken {
  personId: number;
  kind: TokenKind;
  label?: string;
  issuerId?: number;
  courseId?: number | null;
  lifeMs?: number;
}

/** The secret is returned now and never again: only its hash is stored. */
export async function issueToken(tx: Transaction, { lifeMs, ...data }: NewToken): Promise<Token & { secret: string }> {
  const isBearer = data.kind === 'api' || data.kind === 'generated';
  const secret = isBearer ? `wg_${randomBytes(32).toString('base64url')}` : randomBytes(32).toString('hex');
  const expiresAt = lifeMs === undefined ? null : new Date(Date.now() + lifeMs);
  await tx.token.deleteMany({ where: { personId: data.personId, expiresAt: { lt: new Date() } } });
  return { ...(await tx.token.create({ data: { ...data, expiresAt, hash: hashOf(secret) } })), secret };
}

/**
 * Makes sure that the administrator has exactly one start-up token: the configured one, or else a generated one. The
 * secret is returned only when it has just been generated.
 */
export function ensureAdminToken(db: Database, configured: string | undefined): Promise<string | null> {
  return db.$transaction(async (tx) => {
    await tx.$queryRaw`SELECT 1 FROM "Installation" FOR UPDATE`;
    const { id: personId } = await tx.person.findFirstOrThrow({ where: { admin: true }, orderBy: { id: 'asc' } });
    if (!configured && (await tx.token.count({ where: { personId, kind: 'generated' } }))) return null;

    await tx.token.deleteMany({ where: { personId, kind: { in: ['generated', 'environment'] } } });
    if (!configured) return (await issueToken(tx, { personId, kind: 'generated' })).secret;
    await tx.token.create({ data: { personId, hash: hashOf(configured), kind: 'environment' } });
    return null;
  });
}

/** Finds who holds a token. Null if the token is unknown, has expired or is not of one of these kinds. */
export async function holderOf(tx: Transaction, secret: string, kinds: TokenKind[]): Promise<TokenHolder | null> {
  const [holder] = await tx.$queryRaw<TokenHolder[]>`/* prepared */
    SELECT t."personId", coalesce(p."externalId", ${adminName}) AS login, p.admin, t.id AS "tokenId",
      t.kind::text AS "tokenKind", t."issuerId"
    FROM "Token" t JOIN "Person" p ON p.id = t."personId"
    WHERE t.hash = ${hashOf(secret)}
      AND (t."expiresAt" IS NULL OR t."expiresAt" > ${new Date().toISOString()}::text::timestamp)`;
  return holder && kinds.includes(holder.tokenKind) ? holder : null;
}
