import { invitationPage } from '../../accounts/contract.ts';
import { issueInvitation, mayInvite } from '../../accounts/invitations.ts';
import { unknown } from '../../http/errors.ts';
import type { CourseScope } from '../../http/scope.ts';
import type { Database, Transaction } from '../../storage/database.ts';
import type { Role } from '../../storage/generated/enums.ts';
import type { NamedPerson } from '../names.ts';

export const memberDetails = ['name', 'email', 'section', 'lmsId', 'gitUser', 'repoUrl', 'team'] as const;
type Details = Record<(typeof memberDetails)[number], string | null>;

export type Member = NamedPerson & Details & { role: Role; hasPassword: boolean };

/** An absent field stays as it is. */
export type MemberChange = { login: string; role?: Role } & Partial<Details>;

export function readMembers(tx: Transaction, courseId: number): Promise<Member[]> {
  return tx.$queryRaw`
    SELECT p.id, p."externalId" AS login, e.role::text, e.name, e.email, e.section, e."lmsId", e."gitUser", e."repoUrl",
      t.name AS team, p."passwordHash" IS NOT NULL AS "hasPassword"
    FROM "Enrolment" e JOIN "Person" p ON p.id = e."personId" LEFT JOIN "Team" t ON t.id = e."teamId"
    WHERE e."courseId" = ${courseId} ORDER BY login`;
}

/** Adds or changes members, and creates the people and teams that are new. */
export async function saveMembers(tx: Transaction, courseId: number, changes: MemberChange[]): Promise<void> {
  const logins = changes.map(({ login }) => login);
  await tx.person.createMany({ data: logins.map((externalId) => ({ externalId })), skipDuplicates: true });
  await tx.team.createMany({
    data: changes.flatMap(({ team }) => (team ? { courseId, name: team } : [])),
    skipDuplicates: true,
  });
  const people = await tx.person.findMany({ where: { externalId: { in: logins } } });
  const teamIds = new Map((await tx.team.findMany({ where: { courseId } })).map(({ name, id }) => [name, id]));
  const enrolled = new Set((await tx.enrolment.findMany({ where: { courseId } })).map(({ personId }) => personId));
  const changeOf = new Map(changes.map((change) => [change.login, change]));

  const rows = people.map(({ id: personId, externalId }) => {
    const { team, role, name, email, section, lmsId, gitUser, repoUrl } = changeOf.get(externalId ?? '') ?? {};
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

export async function saveMember(db: Database, courseId: number, change: MemberChange): Promise<Member> {
  await db.$transaction((tx) => saveMembers(tx, courseId, [change]));
  const member = (await readMembers(db, courseId)).find(({ login }) => login === change.login);
  if (!member) throw unknown('member');
  return member;
}

export async function removeMember(db: Database, courseId: number, personId: number): Promise<void> {
  const { count } = await db.enrolment.deleteMany({ where: { courseId, personId } });
  if (count === 0) throw unknown('member');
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
    const { secret, expiresAt } = await issueInvitation(db, member.id, issuerId);
    const url = `${serviceUrl}${invitationPage}#${secret}`;
    invited.invitations.push({ ...member, url, expiresAt: expiresAt.toISOString() });
  }
  return invited;
}
