import { Refusal, unknown } from '../../http/errors.ts';
import { refuseIfStale, revisionOf } from '../../http/revisions.ts';
import type { CourseScope } from '../../http/scope.ts';
import { type Database, lockPeople, type Transaction } from '../../storage/database.ts';
import { Declined } from '../../storage/declined.ts';
import { lockCourse } from '../lock-course.ts';
import type { TeamView } from './contract.ts';
import { type Member, readMembers } from './members.ts';

export interface TeamChange {
  name: string;
  members: number[];
  shareEarlierWork: boolean;
  revision?: string | undefined;
}

/** Sharing earlier work changes grades, so the code that does it lives with the grades and is passed in. */
export type ShareTeamWork = (tx: Transaction, courseId: number, change: TeamChange, actorId: number) => Promise<void>;

const revisionOfTeam = (members: number[]): string => revisionOf(members.toSorted((a, b) => a - b));

function viewTeam(id: number, name: string, roster: Member[]): TeamView {
  const members = roster.filter(({ team }) => team === name);
  return { id, name, members, revision: revisionOfTeam(members.map((member) => member.id)) };
}

export async function listTeams(db: Database, courseId: number): Promise<TeamView[]> {
  const teams = await db.team.findMany({ where: { courseId }, orderBy: { name: 'asc' } });
  const members = await readMembers(db, courseId);
  return teams.map(({ id, name }) => viewTeam(id, name, members));
}

/** Creates the team with this name, or replaces its members. */
export async function saveTeam(
  db: Database,
  { course: { id: courseId }, personId: actorId }: CourseScope,
  change: TeamChange,
  shareTeamWork: ShareTeamWork,
): Promise<TeamView> {
  const { name } = change;
  const members = [...new Set(change.members)];
  const students = await db.enrolment.count({ where: { courseId, role: 'student', personId: { in: members } } });
  if (students < members.length) throw new Refusal(404, 'unknown-student', 'A team is made of students of the course.');

  const id = await db.$transaction(async (tx) => {
    const key = { courseId, name };
    await lockCourse(tx, courseId);
    await lockPeople(tx, members);
    const before = (await tx.enrolment.findMany({ where: { team: key } })).map(({ personId }) => personId);
    refuseIfStale(change.revision, revisionOfTeam(before));
    const replacesMembers = before.length > 0 && revisionOfTeam(before) !== revisionOfTeam(members);
    if (replacesMembers && change.revision === undefined) throw new Declined('team-exists');
    const team = await tx.team.upsert({ where: { courseId_name: key }, create: key, update: key });
    await tx.enrolment.updateMany({ where: { teamId: team.id }, data: { teamId: null } });
    await tx.enrolment.updateMany({ where: { courseId, personId: { in: members } }, data: { teamId: team.id } });
    if (change.shareEarlierWork) await shareTeamWork(tx, courseId, { ...change, members }, actorId);
    return team.id;
  });
  return viewTeam(id, name, await readMembers(db, courseId));
}

export async function deleteTeam(db: Database, courseId: number, id: number): Promise<void> {
  const { count } = await db.team.deleteMany({ where: { id, courseId } });
  if (count === 0) throw unknown('team');
}
