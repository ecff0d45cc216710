import { findByLogin } from '../../../core/course/login.ts';
import { invitationPage } from '../../accounts/contract.ts';
import { issueInvitation, mayInvite } from '../../accounts/invitations.ts';
import { personFor } from '../../accounts/people.ts';
import { unknown } from '../../http/errors.ts';
import { refuseIfStale, revisionOf } from '../../http/revisions.ts';
import type { CourseScope } from '../../http/scope.ts';
import type { Database, Transaction } from '../../storage/database.ts';
import { Declined } from '../../storage/declined.ts';
import type { Role } from '../../storage/generated/enums.ts';
import { lockCourse } from '../lock-course.ts';
import type { NamedPerson } from '../names.ts';

export const memberDetails = ['name', 'email', 'section', 'lmsId', 'gitUser', 'repoUrl', 'team'] as const;
type Details = Record<(typeof memberDetails)[number], string | null>;

export type Member = NamedPerson & Details & { role: Role; hasPassword: boolean; revision: string };

/** An absent field stays as it is. */
export type MemberChange = { login: string; role?: Role } & Partial<Details>;

export async function readMembers(tx: Transaction, courseId: number): Promise<Member[]> {
  const rows = await tx.$queryRaw<Omit<Member, 'revision'>[]>`
    SELECT p.id, p."externalId" AS login, e.role::text, e.name, e.email, e.section, e."lmsId", e."gitUser", e."repoUrl",
      t.name AS team, p."passwordHash" IS NOT NULL AS "hasPassword"
    FROM "Enrolment" e JOIN "Person" p ON p.id = e."personId" LEFT JOIN "Team" t ON t.id = e."teamId"
    WHERE e."courseId" = ${courseId} ORDER BY login`;
  return rows.map((row) => ({ ...row, revision: revisionOf([row.role, ...memberDetails.map((field) => row[field])]) }));
}

/** Adds or changes members, and creates the people and teams that are new. */
export async function saveMembers(tx: Transaction, courseId: number, changes: MemberChange[]): Promise<void> {
  const roster = await readMembers(tx, courseId);
  const changeOf = new Map<number, MemberChange>();
  for (const change of changes) {
    changeOf.set(findByLogin(roster, change.login)?.id ?? (await personFor(tx, change.login)), change);
  }
  await tx.team.createMany({
    data: changes.flatMap(({ team }) => (team ? { courseId, name: team } : [])),
    skipDuplicates: true,
  });
  const teamIds = new Map((await tx.team.findMany({ where: { courseId } })).map(({ name, id }) => [name, id]));
  const enrolled = new Set(roster.map(({ id }) => id));

  const rows = [...changeOf].map(([personId, { team, role, name, email, section, lmsId, gitUser, repoUrl }]) => {
    const teamId = typeof team === 'string' ? teamIds.get(team) : team;
    return { courseId, personId, role, name, email, section, lmsId, gitUser, repoUrl, teamId };
  });
  const added = rows.filter(({ personId }) => !enrolled.has(personId));
  await tx.enrolment.createMany({
    data: added.map((row) => ({ ...row, role: row.role ?? 'student' })),
    skipDuplicates: true,
  });
  for (const data of rows.filter(({ personId }) => enrolled.has(personId))) {
    await tx.enrolment.updateMany({ where: { courseId, personId: data.personId }, data });
  }
}

/** Whether a change would replace something that the roster already says. Filling in a blank replaces nothing. */
const overwrites = (change: MemberChange, member: Member): boolean =>
  (['role', ...memberDetails] as const).some(
    (field) => change[field] !== undefined && member[field] !== null && change[field] !== member[field],
  );

/** Declines to take away a course's only instructor. The administrator, who is on no roster, may do it. */
function keepAnInstructor(roster: Member[], leaving: Member, actorId: number): void {
  const others = roster.filter(({ id, role }) => role === 'instructor' && id !== leaving.id);
  const isByAdmin = !roster.some(({ id }) => id === actorId);
  if (leaving.role === 'instructor' && others.length === 0 && !isByAdmin) throw new Declined('last-instructor');
}

/** Adds a member. Changing what is known of one takes the `revision` that the caller saw. */
export function saveMember(
  db: Database,
  { course, personId: actorId }: CourseScope,
  { revision, ...change }: MemberChange & { revision?: string | undefined },
): Promise<Member> {
  return db.$transaction(async (tx) => {
    await lockCourse(tx, course.id);
    const roster = await readMembers(tx, course.id);
    const before = findByLogin(roster, change.login);
    if (before) {
      refuseIfStale(revision, before.revision);
      if (revision === undefined && overwrites(change, before)) throw new Declined('member-exists');
      if (change.role && change.role !== before.role) {
        if (before.id === actorId) throw new Declined('own-role');
        keepAnInstructor(roster, before, actorId);
      }
    } else if (revision !== undefined) throw new Declined('changed-meanwhile');
    await saveMembers(tx, course.id, [change]);
    const member = findByLogin(await readMembers(tx, course.id), change.login);
    if (!member) throw unknown('member');
    return member;
  });
}

export function removeMember(
  db: Database,
  { course, personId: actorId }: CourseScope,
  personId: number,
): Promise<void> {
  return db.$transaction(async (tx) => {
    await lockCourse(tx, course.id);
    const roster = await readMembers(tx, course.id);
    const member = roster.find(({ id }) => id === personId);
    if (!member) throw unknown('member');
    keepAnInstructor(roster, member, actorId);
    await tx.enrolment.deleteMany({ where: { courseId: course.id, personId } });
  });
}

interface Invited {
  invitations: (Member & { url: string; expiresAt: string })[];
  /** The members whose account the issuer may not open. */
  refused: Member[];
}

/** Makes sign-in links for these people, or by default for every member who has no password. */
export async function inviteMembers(
  db: Database,
  { course, personId: issuerId }: CourseScope,
  people: number[] | undefined,
  serviceUrl: string,
): Promise<Invited> {
  const members = await readMembers(db, course.id);
  const chosen = members.filter(({ id, hasPassword }) => (people ? people.includes(id) : !hasPassword));
  if (people && chosen.length < new Set(people).size) throw unknown('member');

  const invited: Invited = { invitations: [], refused: [] };
  for (const member of chosen) {
    if (!(await mayInvite(db, issuerId, member.id))) {
      invited.refused.push(member);
      continue;
    }
    const { secret, expiresAt } = await issueInvitation(db, member.id, issuerId, course.id);
    const url = `${serviceUrl}${invitationPage}#${secret}`;
    invited.invitations.push({ ...member, url, expiresAt: expiresAt.toISOString() });
  }
  return invited;
}
