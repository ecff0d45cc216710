import { slugsFor } from '../../core/course/assignment-name.ts';
import type { Lang } from '../../core/language.ts';
import { requireWritable } from '../courses/states.ts';
import { askedColumn } from '../grades/outbox/columns.ts';
import { columnSchema } from '../grades/outbox/payload.ts';
import { markStandingsStale, updateDueStandings } from '../grades/standings/update-standings.ts';
import { unknownAssignment } from '../http/errors.ts';
import type { Database } from '../storage/database.ts';
import type { Assignment, Connection, Link, Prisma } from '../storage/generated/client.ts';
import { storable } from '../storage/storable.ts';
import { notFor, refuse } from './access.ts';
import { classroomOf, isClassroom } from './clients.ts';
import { faultSchema, isForge } from './common/kinds.ts';
import type { Activity } from './common/remote.ts';
import type { ConnectionContext } from './context.ts';
import type { LinkView, NewLink } from './contract.ts';
import { columnFor } from './lti-columns.ts';

/** Adds a link and queues the grades that are already released for it. Null if the activity is already linked. */
export async function addLink(db: Database, data: Prisma.LinkCreateManyInput): Promise<Link | null> {
  const link = await db.$transaction(async (tx) => {
    const [created] = await tx.link.createManyAndReturn({ data, skipDuplicates: true });
    if (created?.column) await markStandingsStale(tx, data.assignmentId);
    return created ?? null;
  });
  await updateDueStandings(db, data.assignmentId);
  return link;
}

export const viewLink = (link: Link, assignment: string): LinkView => ({
  ...link,
  assignment,
  column: columnSchema.nullable().parse(link.column),
  polledAt: link.polledAt?.toISOString() ?? null,
  pollFault: faultSchema.nullable().parse(link.pollFault),
});

export function listActivities(context: ConnectionContext, connection: Connection): Promise<Activity[]> {
  if (!isClassroom(connection)) throw notFor(connection);
  return classroomOf(context, connection).activities();
}

type LinkTarget = Pick<
  Prisma.LinkCreateManyInput,
  'remoteId' | 'remoteName' | 'eventId' | 'column' | 'intake' | 'trigger'
>;

/** What a new link points at in the other system. For LTI, the gradebook column is created if it is missing. */
async function findTarget(
  context: ConnectionContext,
  connection: Connection,
  assignment: Assignment,
  { column, activity, intake, trigger }: NewLink,
  lang: Lang,
): Promise<LinkTarget> {
  if (isForge(connection.kind)) return { remoteId: String(assignment.id), intake, trigger };
  if (connection.kind === 'webhook') return { remoteId: `${assignment.id}:${column}`, column, intake: false };
  if (connection.kind === 'lti') {
    const { id, label } = await columnFor(context, connection, assignment, column, lang);
    return { remoteId: id, remoteName: label, column, intake: false };
  }
  const found = (await listActivities(context, connection)).find(({ id }) => id === activity);
  if (!found) throw refuse('unknown-activity');
  return { remoteId: found.id, remoteName: found.name, eventId: found.eventId, column, intake };
}

/** Moodle and Canvas are polled for hand-ins, starting at once. Other systems are never polled. */
const firstPollAt = (connection: Connection): Date | null => (isClassroom(connection) ? new Date() : null);

export async function createLink(
  context: ConnectionContext,
  connection: Connection,
  given: NewLink,
  lang: Lang,
): Promise<LinkView> {
  const { db } = context.store;
  const slug = given.assignment;
  const { courseId } = connection;
  const assignment = await db.assignment.findFirst({ where: { slug: { in: slugsFor(slug, courseId) }, courseId } });
  if (!assignment) throw unknownAssignment(slug);
  requireWritable(assignment);
  const column = await askedColumn(db, assignment, given.column);
  const target = await findTarget(context, connection, assignment, { ...given, column }, lang);
  const link = await addLink(db, {
    ...storable(target),
    pollAt: firstPollAt(connection),
    connectionId: connection.id,
    assignmentId: assignment.id,
  });
  if (!link) throw refuse('already-linked');
  return viewLink(link, assignment.slug);
}

/** Stops or resumes taking submissions through a link. */
export async function setIntake(
  context: ConnectionContext,
  connection: Connection,
  id: number,
  intake: boolean,
): Promise<void> {
  if (!isClassroom(connection) && !isForge(connection.kind)) throw notFor(connection);
  const { count } = await context.store.db.link.updateMany({
    where: { id, connectionId: connection.id },
    data: { intake, pollAt: firstPollAt(connection) },
  });
  if (count === 0) throw refuse('unknown-link');
  context.wakeUp.emit('work');
}

/** Polls a link at once. It never resumes a link that a colleague has stopped since the page was loaded. */
export async function pollNow(context: ConnectionContext, connection: Connection, id: number): Promise<void> {
  if (!isClassroom(connection)) throw notFor(connection);
  const { db } = context.store;
  const link = await db.link.findFirst({ where: { id, connectionId: connection.id } });
  if (!link) throw refuse('unknown-link');
  if (!link.intake) throw refuse('intake-stopped');
  await db.link.updateMany({ where: { id }, data: { pollAt: new Date() } });
  context.wakeUp.emit('work');
}

export async function deleteLink(db: Database, connection: Connection, id: number): Promise<void> {
  const { count } = await db.link.deleteMany({ where: { id, connectionId: connection.id } });
  if (count === 0) throw refuse('unknown-link');
}
