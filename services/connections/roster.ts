import { randomBytes } from 'node:crypto';
import { adminName, personFor } from '../accounts/people.ts';
import { unknown } from '../http/errors.ts';
import type { Role } from '../http/schemas.ts';
import type { Transaction } from '../storage/database.ts';
import type { Connection } from '../storage/generated/client.ts';
import { storable } from '../storage/storable.ts';
import { notFor } from './access.ts';
import { gradebookOf, isGradebook } from './clients.ts';
import { type Match, type Member, matchPeople } from './common/match-people.ts';
import type { Profile } from './common/remote.ts';
import type { ConnectionContext } from './context.ts';
import { resend } from './resend.ts';

export async function membersOf(tx: Transaction, courseId: number): Promise<(Member & { role: Role })[]> {
  const rows = await tx.enrolment.findMany({
    where: { courseId },
    include: { person: { select: { externalId: true } } },
  });
  return rows.map(({ personId, person, email, lmsId, role }) => ({
    personId,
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
  await tx.remoteUser.deleteMany({ where: { connectionId, OR: [{ personId }, { remoteId }] } });
  await tx.remoteUser.create({ data: { connectionId, personId, remoteId } });
}

/**
 * Creates and enrols a new account. A login that is taken gets a suffix, so an LMS can never open an existing account.
 */
export async function enrol(tx: Transaction, connection: Connection, profile: Profile, role: Role): Promise<number> {
  const { id, name, email, username, idNumber } = storable(profile);
  const wanted = (username ?? email ?? idNumber ?? `${connection.kind}-${id}`).replace(/\p{Cc}/gu, '').slice(0, 190);
  const isTaken = wanted === adminName || (await tx.person.count({ where: { externalId: wanted } })) > 0;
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

/** Adds the students that the course lacks. It removes nobody and changes no role. */
export async function syncRoster(context: ConnectionContext, connection: Connection): Promise<RosterSync> {
  if (!isGradebook(connection)) throw notFor(connection);
  const { db } = context.store;
  const gradebook = await gradebookOf(context, connection);
  const profiles = await gradebook.students();
  const matches = await matchProfiles(db, connection, profiles);
  const those = (wanted: Match) => matches.filter(({ match }) => match === wanted).map(({ profile }) => profile);
  const strangers = those('stranger');
  const doubtful = those('doubt');
  for (const profile of strangers) await db.$transaction((tx) => enrol(tx, connection, profile, 'student'));
  await db.inboxItem.updateMany({
    where: { connectionId: connection.id, state: 'waiting', reason: 'unknown-student' },
    data: { state: 'received' },
  });
  return { added: strangers.length, matched: profiles.length - strangers.length - doubtful.length, doubtful };
}

/** Records who a member is in the other system, and sends their grades there again. */
export async function pairAndResend(
  context: ConnectionContext,
  connection: Connection,
  personId: number,
  remoteId: string,
): Promise<void> {
  if (!isGradebook(connection)) throw notFor(connection);
  const { db } = context.store;
  const isMember = (await db.enrolment.count({ where: { courseId: connection.courseId, personId } })) > 0;
  if (!isMember) throw unknown('student');
  await db.$transaction((tx) => pair(tx, connection.id, personId, remoteId));
  await resend(context, { personId, link: { connectionId: connection.id } });
}
