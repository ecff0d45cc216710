import { loginKey } from '../../core/course/login.ts';
import type { TokenHolder } from '../http/caller.ts';
import { invalidField, Refusal, TryLater } from '../http/errors.ts';
import type { PersonRef } from '../http/schemas.ts';
import type { Database } from '../storage/database.ts';
import { findInvitation } from './invitations.ts';
import { hashPassword, isPassword, secondsOfHashingWaiting } from './passwords.ts';
import { adminName, peopleWithLogin, readAccount } from './people.ts';

/** Counts one try at a login's password, and throws `TryLater` when there have been too many. */
export type CountGuess = (login: string) => Promise<void>;

/** Half of the time that proxies commonly wait for an answer. */
const longestSignInSeconds = 30;

/** Returns the id of the person whom this login and password belong to. */
export async function checkCredentials(
  db: Database,
  { login, password }: { login: string; password: string },
  countGuess: CountGuess,
): Promise<number> {
  // The load is checked first, so that a caller who is sent away does not use up a guess.
  const waitSeconds = secondsOfHashingWaiting();
  if (waitSeconds > longestSignInSeconds) throw new TryLater('sign-in-busy', Math.ceil(waitSeconds));
  await countGuess(loginKey(login));

  const admins = loginKey(login) === adminName ? await db.person.findMany({ where: { admin: true } }) : [];
  const people = [...admins, ...(await peopleWithLogin(db, login))];
  // An unknown login costs one hash too, so that timing does not reveal which logins exist.
  if (people.length === 0) await isPassword(password, null);
  for (const person of people) {
    if (await isPassword(password, person.passwordHash)) return person.id;
  }
  throw new Refusal(401, 'wrong-password', 'The login or the password is wrong.');
}

/** Stores a password, and ends the person's API tokens, invitations and sessions, except the session `keptTokenId`. */
async function storePassword(db: Database, personId: number, password: string, keptTokenId: number): Promise<void> {
  const passwordHash = await hashPassword(password);
  await db.$transaction([
    db.person.update({ where: { id: personId }, data: { passwordHash } }),
    db.token.deleteMany({ where: { personId, kind: { in: ['session', 'invitation'] }, id: { not: keptTokenId } } }),
    db.token.deleteMany({ where: { personId, kind: 'api' } }),
  ]);
}

export async function changePassword(
  db: Database,
  { personId, login, tokenId, tokenKind }: TokenHolder,
  { current = '', password }: { current?: string | undefined; password: string },
  countGuess: CountGuess,
): Promise<void> {
  const { passwordHash } = await db.person.findUniqueOrThrow({ where: { id: personId } });
  const hasAdminToken = tokenKind === 'generated' || tokenKind === 'environment';
  if (passwordHash !== null && !hasAdminToken) {
    await countGuess(login);
    if (!(await isPassword(current, passwordHash))) {
      throw new Refusal(403, 'wrong-password', 'The current password is wrong.');
    }
  }
  await storePassword(db, personId, password, tokenId);
}

const spentInvitation = () =>
  new Refusal(404, 'unknown-invitation', 'This link has been used or has expired. Ask for a new one.');

export async function lookUpInvitation(db: Database, token: string): Promise<PersonRef & { needsPassword: boolean }> {
  const invitation = await findInvitation(db, token);
  if (!invitation) throw spentInvitation();
  const { id, login, name } = await readAccount(db, invitation.personId);
  return { id, login, name, needsPassword: invitation.issuerId !== null };
}

/** Uses an invitation up, and returns the id of the person whom it was for. */
export async function redeemInvitation(db: Database, token: string, password: string | undefined): Promise<number> {
  const invitation = await findInvitation(db, token);
  if (!invitation) throw spentInvitation();
  const { personId, tokenId, issuerId } = invitation;
  if (!password && issuerId !== null) {
    throw invalidField('password', {
      es: 'elige una para usar esta invitación.',
      en: 'choose one to use this invitation.',
    });
  }
  const { count } = await db.token.deleteMany({ where: { id: tokenId } });
  if (count === 0) throw spentInvitation();
  if (password) await storePassword(db, personId, password, tokenId);
  return personId;
}
