import { mayInvite } from '../../accounts/invitations.ts';
import { isOutOfSight } from '../../courses/sight.ts';
import type { Role } from '../../http/schemas.ts';
import type { Database } from '../../storage/database.ts';
import type { Connection } from '../../storage/generated/client.ts';
import { storable } from '../../storage/storable.ts';
import { enrol, matchProfiles } from '../roster.ts';
import { type Launch, LaunchRefusal, profileOf, roleOf } from '../systems/lti/launch-token.ts';

const mostCandidates = 50;

/**
 * Returns the launching person's role, if their LMS course is the one that an instructor has approved. Approval is
 * needed because every teacher on a site can launch a site-wide tool. A teacher's launch from another course offers
 * that course for approval.
 */
export async function admitContext(
  db: Database,
  { id: connectionId, courseId }: Connection,
  launch: Launch,
): Promise<Role> {
  const role = roleOf(launch.roles);
  if (!role) throw new LaunchRefusal('no-role');
  const course = await db.course.findUniqueOrThrow({ where: { id: courseId } });
  if (isOutOfSight({ course, role })) throw new LaunchRefusal('not-available');
  const key = { connectionId, deploymentId: launch.deployment_id, contextId: launch.context.id };
  const urls = storable({
    lineItemsUrl: launch.endpoint?.lineitems ?? undefined,
    membersUrl: launch.namesroleservice?.context_memberships_url,
  });
  if (role === 'instructor' && (await db.ltiContext.count({ where: { connectionId } })) < mostCandidates) {
    const names = {
      title: launch.context.title ?? key.contextId,
      launchedBy: launch.email ?? launch.name ?? launch.sub,
    };
    await db.ltiContext.createMany({ data: { ...key, ...urls, ...storable(names) }, skipDuplicates: true });
  }
  const { count } = await db.ltiContext.updateMany({
    where: { ...key, approved: true },
    data: { ...urls, approved: true },
  });
  if (count === 0) throw new LaunchRefusal('not-approved');
  return role;
}

/** The person whom a launch signs in, enrolled in the role that the platform gives them. */
export function personOf(db: Database, connection: Connection, launch: Launch, role: Role): Promise<number> {
  const { courseId, ownerId } = connection;
  return db.$transaction(async (tx) => {
    // The connection is locked so that two tabs of one newcomer do not make two accounts.
    await tx.$queryRaw`SELECT 1 FROM "Connection" WHERE id = ${connection.id} FOR NO KEY UPDATE`;
    const profile = profileOf(launch);
    const [found] = await matchProfiles(tx, connection, [profile], role);
    const match = found?.match ?? 'doubt';
    if (match === 'doubt') throw new LaunchRefusal('doubt', profile.id);
    const personId = match === 'stranger' ? await enrol(tx, connection, profile, role) : match;
    // An archived course lets its members in, and its roster stays as it is.
    const { archived } = await tx.course.findUniqueOrThrow({ where: { id: courseId } });
    const isMember = match !== 'stranger' && (await tx.enrolment.count({ where: { courseId, personId } })) > 0;
    if (archived && !isMember) throw new LaunchRefusal('not-available');
    // The owner keeps their role, because Moodle's "switch role" can launch a teacher as a student.
    const update = personId === ownerId || archived ? {} : { role };
    const { name, email } = storable(profile);
    await tx.enrolment.upsert({
      where: { courseId_personId: { courseId, personId } },
      create: { courseId, personId, role, name, email },
      update,
    });
    // Whoever controls the platform can claim any identity, so a launch opens only accounts that the owner could
    // invite.
    const isAdmin = (await tx.person.count({ where: { id: personId, admin: true } })) > 0;
    if (isAdmin || !(await mayInvite(tx, ownerId, personId))) throw new LaunchRefusal('other-courses');
    return personId;
  });
}
