import type { Lang } from '../../../core/language.ts';
import { reportFaultWords } from '../../../core/messages/service/connections.ts';
import { liveAssignment } from '../../courses/states.ts';
import { withoutCredentials } from '../../runtime/log.ts';
import { type Connection, type Link, Prisma } from '../../storage/generated/client.ts';
import { storable } from '../../storage/storable.ts';
import { classroomOf, firstAddressOf } from '../clients.ts';
import type { Classroom, RemoteFile } from '../common/remote.ts';
import { faultOf } from '../common/sync-error.ts';
import type { ConnectionContext } from '../context.ts';
import { matchProfiles } from '../roster.ts';
import { type Content, digestOf } from './inbox-item.ts';

/** Polls overlap by this much, because an LMS can store a hand-in a little later than its timestamp. */
const overlapMs = 10 * 60_000;

type Fetched = Partial<Pick<Content, 'reportName' | 'reportFault'>> & { bytes?: Buffer };

/** Downloads a hand-in's PDF at once, because the file at that address can be replaced while the item waits. */
async function fetchReport(classroom: Classroom, pdfs: RemoteFile[], lang: Lang): Promise<Fetched> {
  const [pdf, another] = pdfs;
  if (!pdf) return {};
  if (another) return { reportFault: { reason: 'several-reports', detail: pdfs.map(({ name }) => name).join(', ') } };
  const unusable = (why: string): Fetched => ({
    reportFault: { reason: 'unusable-report', detail: `${pdf.name}: ${why}` },
  });
  try {
    const bytes = await classroom.download(pdf);
    return bytes.subarray(0, 1024).includes('%PDF-')
      ? { reportName: pdf.name, bytes }
      : unusable(reportFaultWords['not-pdf'][lang]);
  } catch (error) {
    const fault = faultOf(error);
    // Other faults are not the student's, so the hand-in is left for the next poll.
    if (fault.code !== 'too-large' && fault.code !== 'not-found' && fault.code !== 'foreign-origin') throw error;
    return unusable(reportFaultWords[fault.code][lang]);
  }
}

/** Stores a link's new hand-ins, and returns the time of the newest. */
export async function collectHandIns(
  context: ConnectionContext,
  connection: Connection,
  link: Link,
): Promise<Date | null> {
  const { db } = context.store;
  const classroom = classroomOf(context, connection);
  const since = new Date(link.seenUpTo ? link.seenUpTo.getTime() - overlapMs : 0);
  const handIns = (await classroom.handIns(link.remoteId, since)).map((handIn) => {
    const event = digestOf(firstAddressOf(connection), link.remoteId, handIn.event);
    return { ...handIn, event, key: digestOf(event, handIn.userId) };
  });
  const stored = await db.inboxItem.findMany({
    where: { linkId: link.id, key: { in: handIns.map(({ key }) => key) } },
    select: { key: true },
  });
  const fresh = handIns.filter(({ key }) => !stored.some((each) => each.key === key));
  const profiles = fresh.length > 0 ? await classroom.students() : [];
  await matchProfiles(db, connection, profiles);

  const { language } = await db.course.findUniqueOrThrow({ where: { id: connection.courseId } });
  const failures: unknown[] = [];
  for (const { key, event, userId, at, urls, pdfs } of fresh) {
    try {
      const { bytes, ...report } = await fetchReport(classroom, pdfs, language);
      const profile = profiles.find(({ id }) => id === userId) ?? {
        id: userId,
        name: null,
        email: null,
        username: null,
        idNumber: null,
      };
      const data = {
        connectionId: connection.id,
        linkId: link.id,
        key,
        content: storable({
          event,
          urls: urls.slice(0, 10).map(withoutCredentials),
          profile: { ...profile },
          ...report,
        }),
        report: bytes && new Uint8Array(bytes),
        receivedAt: new Date(Math.min(at.getTime(), Date.now())),
      };
      await db.inboxItem.createMany({ data, skipDuplicates: true });
      context.wakeUp.emit('work');
    } catch (error) {
      failures.push(error);
    }
  }
  if (failures.length > 0) throw failures[0];
  return handIns.length > 0
    ? new Date(Math.min(Date.now(), Math.max(...handIns.map(({ at }) => at.getTime()))))
    : link.seenUpTo;
}

/** Polls one LMS activity that is due, and stores its new hand-ins. False if none was due. */
export async function poll(context: ConnectionContext): Promise<boolean> {
  const { db } = context.store;
  // A link that is left out keeps its `seenUpTo`, so its next poll brings what was handed in meanwhile.
  const where = { intake: true, pollAt: { lte: new Date() }, assignment: liveAssignment };
  const due = await db.link.findFirst({ where, orderBy: { pollAt: 'asc' }, include: { connection: true } });
  if (!due) return false;
  const { id, connection } = due;
  const { count } = await db.link.updateMany({
    where: { ...where, id },
    data: { pollAt: new Date(Date.now() + context.config.lms.pollMs) },
  });
  if (count === 0) return true;
  const data = await collectHandIns(context, connection, due).then(
    (seenUpTo) => ({ seenUpTo, polledAt: new Date(), pollFault: Prisma.DbNull }),
    (err: unknown) => {
      context.log.warn({ err, linkId: id }, 'could not poll');
      return { pollFault: faultOf(err) };
    },
  );
  await db.link.updateMany({ where: { id }, data });
  return true;
}

/**
 * Brings a link's next poll forward after an event from its LMS. The short pause is needed because the LMS may send the
 * event before it has committed the hand-in.
 */
export async function pollSoon(
  { store: { db } }: ConnectionContext,
  connectionId: number,
  eventId: string,
): Promise<void> {
  const pollAt = new Date(Date.now() + 2000);
  await db.link.updateMany({ where: { connectionId, eventId, pollAt: { gt: pollAt } }, data: { pollAt } });
}
