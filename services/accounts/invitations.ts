import type { TokenHolder } from '../http/caller.ts';
import type { Database, Transaction } from '../storage/database.ts';
import { holderOf, issueToken } from './tokens.ts';

const hourMs = 60 * 60 * 1000;
const invitationLifeMs = 14 * 24 * hourMs;
const startLinkLifeMs = hourMs;

/**
 * Whether the issuer may make a sign-in link for a person. A link opens the whole account, so the issuer must be the
 * administrator or teach every course in which the person is enrolled or has work.
 */
export async function mayInvite(tx: Transaction, issuerId: number, personId: number): Promise<boolean> {
  if ((await tx.person.count({ where: { id: issuerId, admin: true } })) > 0) return true;
  const hasWork = { assignments: { some: { submissions: { some: { authors: { some: { personId } } } } } } };
  const courses = await tx.course.findMany({
    where: { OR: [{ enrolments: { some: { personId } } }, hasWork] },
    select: { enrolments: { where: { personId: issuerId, role: 'instructor' } } },
  });
  return courses.length > 0 && courses.every(({ enrolments }) => enrolments.length > 0);
}

/** Makes a sign-in link, which replaces the person's earlier one. Only the link printed at start-up has no issuer. */
export async function issueInvitation(
  tx: Transaction,
  personId: number,
  issuerId?: number,
): Promise<{ secret: string; expiresAt: Date }> {
  const lifeMs = issuerId === undefined ? startLinkLifeMs : invitationLifeMs;
  await tx.token.deleteMany({ where: { personId, kind: 'invitation' } });
  const { secret } = await issueToken(tx, { personId, kind: 'invitation', issuerId, lifeMs });
  return { secret, expiresAt: new Date(Date.now() + lifeMs) };
}

/** Makes the sign-in link that is printed at start-up. Null once the administrator has a password. */
export async function issueStartLink(db: Database): Promise<string | null> {
  const admin = await db.person.findFirst({ where: { admin: true, passwordHash: null } });
  return admin && (await issueInvitation(db, admin.id)).secret;
}

/**
 * Finds a valid invitation. The issuer's right is checked again, as the person may have joined another course since.
 */
export async function findInvitation(db: Database, secret: string): Promise<TokenHolder | null> {
  const holder = await holderOf(db, secret, ['invitation']);
  const isStillAllowed =
    holder && (holder.issuerId === null || (await mayInvite(db, holder.issuerId, holder.personId)));
  return isStillAllowed ? holder : null;
}
