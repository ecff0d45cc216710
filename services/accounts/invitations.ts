import type { TokenHolder } from '../http/caller.ts';
import { forbidden, Refusal } from '../http/errors.ts';
import type { Database, Transaction } from '../storage/database.ts';
import { peopleWithLogin } from './people.ts';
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

/** Makes a sign-in link, which replaces the person's earlier one from the same course. Only the start-up link has no issuer. */
export async function issueInvitation(
  tx: Transaction,
  personId: number,
  issuerId?: number,
  courseId: number | null = null,
): Promise<{ secret: string; expiresAt: Date }> {
  const lifeMs = issuerId === undefined ? startLinkLifeMs : invitationLifeMs;
  await tx.token.deleteMany({ where: { personId, kind: 'invitation', courseId } });
  const { secret } = await issueToken(tx, { personId, kind: 'invitation', issuerId, courseId, lifeMs });
  return { secret, expiresAt: new Date(Date.now() + lifeMs) };
}

/** Makes the sign-in link that is printed at start-up. Null once the administrator has a password. */
export async function issueStartLink(db: Database): Promise<string | null> {
  const admin = await db.person.findFirst({ where: { admin: true, passwordHash: null } });
  return admin && (await issueInvitation(db, admin.id)).secret;
}

/**
 * Whether a link that was rightly made may still be used. Joining another course as a student does not break a first
 * invitation. Becoming staff there or handing work in there does, because the issuer may have kept the link.
 */
async function isStillAllowed(db: Database, issuerId: number, personId: number): Promise<boolean> {
  if (await mayInvite(db, issuerId, personId)) return true;
  const taught = { enrolments: { some: { personId: issuerId, role: 'instructor' as const } } };
  const newcomer = await db.person.count({
    where: {
      id: personId,
      passwordHash: null,
      enrolments: { some: { course: taught }, none: { role: { not: 'student' }, course: { NOT: taught } } },
      authorships: { none: { submission: { assignment: { course: { NOT: taught } } } } },
    },
  });
  return newcomer > 0;
}

export async function findInvitation(db: Database, secret: string): Promise<TokenHolder | null> {
  const holder = await holderOf(db, secret, ['invitation']);
  if (!holder || holder.issuerId === null) return holder;
  return (await isStillAllowed(db, holder.issuerId, holder.personId)) ? holder : null;
}

/** Ends a person's password, sessions and API tokens at once, and makes the link with which they choose a new one. */
export async function resetPassword(
  db: Database,
  issuer: TokenHolder,
  login: string,
): Promise<{ secret: string; expiresAt: Date }> {
  if (!issuer.admin) throw forbidden('Only the administrator resets passwords.');
  const [person] = await peopleWithLogin(db, login);
  if (!person)
    throw new Refusal(404, 'unknown-person', { es: 'Nadie tiene ese usuario.', en: 'Nobody has that login.' });
  return db.$transaction(async (tx) => {
    await tx.person.update({ where: { id: person.id }, data: { passwordHash: null } });
    await tx.token.deleteMany({ where: { personId: person.id } });
    return issueInvitation(tx, person.id, issuer.personId);
  });
}
