import { randomBytes } from 'node:crypto';
import { adminName, loginOf, peopleWithLogin, personFor } from '../accounts/people.ts';
import type { Role } from '../http/schemas.ts';
import type { Transaction } from '../storage/database.ts';
import type { Connection } from '../storage/generated/client.ts';
import { storable } from '../storage/storable.ts';
import { notFor, refuse } from './access.ts';
import { gradebookOf, isGradebook } from './clients.ts';
import { type Match, type Member, matchPeople, resembles } from './common/match-people.ts';
import type { Profile } from './common/remote.ts';
import type { ConnectionContext } from './context.ts';
import type { Pairing } from './contract.ts';
import { findAccount } from './existing-accounts.ts';
import { resend } from './resend.ts';

export async function membersOf(
  tx: Transaction,
  courseId: number,
): Promise<(Member & { role: Role; name: string | null })[]> {
  const rows = await tx.enrolment.findMany({
    where: { courseId },
    include: { person: { select: { externalId: true } } },
  });
  return rows.map(({ personId, person, name, email, lmsId, role }) => ({
    personId,
    name,
    login: person.externalId,
    email,
    lmsId,
    role,
  }));
}

/** Finds the member that each LMS profile is. A match is stored, so it survives a change of email. */
export async function matchProfiles(
  tx: Transaction,
  connection: Connection,
  profiles: Profile[],
  role: Role = 'student',
): Promise<{ profile: Profile; match: Match }[]> {
  const connectionId = connection.id;
  const read = async () =>
    new Map((await tx.remoteUser.findMany({ where: { connectionId } })).map((row) => [row.remoteId, row.personId]));
  const known = await read();
  const fresh = profiles.filter(({ id }) => !known.has(id));
  const members = fresh.length > 0 ? await membersOf(tx, connection.courseId) : [];
  const matches = matchPeople(fresh, members);
  const matchOf = new Map(fresh.map((profile, i) => [profile, matches[i]]));
  // Someone whom the LMS lists as a student is never matched with a member of staff.
  const mayBe = (id: number) =>
    role !== 'student' || members.some((each) => each.personId === id && each.role === 'student');
  const data = fresh.flatMap((profile) => {
    const personId = matchOf.get(profile);
    return typeof personId === 'number' && mayBe(personId) ? [{ connectionId, remoteId: profile.id, personId }] : [];
  });
  await tx.remoteUser.createMany({ data, skipDuplicates: true });
  const stored = data.length > 0 ? await read() : known;
  return profiles.map((profile) => {
    const unmatched = matchOf.get(profile) === 'stranger' ? 'stranger' : 'doubt';
    return { profile, match: stored.get(profile.id) ?? unmatched };
  });
}

/** Records who a member is in the other system, replacing any earlier pairing of either. */
export async function pair(tx: Transaction, connectionId: number, personId: number, remoteId: string): Promise<void> {
  const earlier = await tx.remoteUser.findFirst({ where: { connectionId, personId } });
  if (earlier && earlier.remoteId !== remoteId) {
    // What was sent went to another user's cell, so it says nothing about what this user's cell should hold.
    await tx.outboxMessage.updateMany({
      where: { personId, link: { connectionId } },
      data: { sentAt: null, stampedAt: null },
    });
  }
  await tx.remoteUser.deleteMany({ where: { connectionId, OR: [{ personId }, { remoteId }] } });
  await tx.remoteUser.create({ data: { connectionId, personId, remoteId } });
}

/**
 * Creates and enrols a new account. A login that is taken gets a suffix, so an LMS can never open an existing account.
 */
export async function enrol(tx: Transaction, connection: Connection, profile: Profile, role: Role): Promise<number> {
  const { id, name, email, username, idNumber } = storable(profile);
  const wanted = (username ?? email ?? idNumber ?? `${connection.kind}-${id}`).replace(/\p{Cc}/gu, '').slice(0, 190);
  const isTaken = wanted.toLowerCase() === adminName || (await peopleWithLogin(tx, wanted)).length > 0;
  const personId = await personFor(tx, isTaken ? `${wanted}-${randomBytes(3).toString('hex')}` : wanted);
  await tx.enrolment.create({ data: { courseId: connection.courseId, personId, role, name, email } });
  await pair(tx, connection.id, personId, id);
  return personId;
}

export interface RosterSync {
  added: number;
  matched: number;
  doubtful: Profile[];
}

/** Enrols a student who matches no member, with the account that they already have if there is one. */
async function addStudent(
  tx: Transaction,
  connection: Connection,
  profile: Profile,
  importerId: number,
): Promise<'added' | 'matched' | 'doubt'> {
  const { id: connectionId, courseId } = connection;
  // The connection is locked so that two imports at once, or an import and a launch, do not make two accounts.
  await tx.$queryRaw`SELECT 1 FROM "Connection" WHERE id = ${connectionId} FOR NO KEY UPDATE`;
  if ((await tx.remoteUser.count({ where: { connectionId, remoteId: profile.id } })) > 0) return 'matched';
  const { name, email } = profile;
  const account = await findAccount(tx, connection, profile, importerId);
  if (account === 'doubt') return 'doubt';
  if (account === 'stranger') {
    await enrol(tx, connection, profile, 'student');
  } else {
    await tx.enrolment.create({ data: { courseId, personId: account, role: 'student', name, email } });
    await pair(tx, connectionId, account, profile.id);
  }
  return 'added';
}

/** Adds the students that the course lacks. It removes nobody and changes no role. */
export async function syncRoster(
  context: ConnectionContext,
  connection: Connection,
  importerId: number,
): Promise<RosterSync> {
  if (!isGradebook(connection)) throw notFor(connection);
  const { db } = context.store;
  const gradebook = await gradebookOf(context, connection);
  const matches = await matchProfiles(db, connection, storable(await gradebook.students()));
  // The members are read before the pairs, so that one whom another import has just added is seen as paired.
  const members = await membersOf(db, connection.courseId);
  const pairs = await db.remoteUser.findMany({ where: { connectionId: connection.id } });
  const paired = new Set(pairs.map(({ personId }) => personId));
  const unpaired = members.filter(({ personId, role }) => role === 'student' && !paired.has(personId));

  const result: RosterSync = { added: 0, matched: 0, doubtful: [] };
  async function place(profile: Profile, match: Match) {
    if (typeof match === 'number') return 'matched';
    if (match === 'doubt' || unpaired.some((member) => resembles(profile, member))) return 'doubt';
    return db.$transaction((tx) => addStudent(tx, connection, profile, importerId));
  }
  for (const { profile, match } of matches) {
    const outcome = await place(profile, match);
    if (outcome === 'doubt') result.doubtful.push(profile);
    else result[outcome]++;
  }
  await db.inboxItem.updateMany({
    where: { connectionId: connection.id, state: 'waiting', reason: 'unknown-student' },
    data: { state: 'received' },
  });
  return result;
}

/** Records who a member is in the other system, and sends their grades there again. */
export async function pairAndResend(
  context: ConnectionContext,
  connection: Connection,
  { person: personId, remoteId, replace }: Pairing,
): Promise<void> {
  if (!isGradebook(connection)) throw notFor(connection);
  const { db } = context.store;
  const isMember = (await db.enrolment.count({ where: { courseId: connection.courseId, personId } })) > 0;
  if (!isMember) throw refuse('unknown-student');
  await db.$transaction(async (tx) => {
    const other = await tx.remoteUser.findFirst({
      where: { connectionId: connection.id, OR: [{ personId }, { remoteId }], NOT: { personId, remoteId } },
      include: { person: true },
    });
    if (other && !replace) throw refuse('already-paired', `${loginOf(other.person)} (id ${other.remoteId})`);
    await pair(tx, connection.id, personId, remoteId);
  });
  await resend(context, { personId, link: { connectionId: connection.id } });
}
