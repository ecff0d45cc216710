import { createHash } from 'node:crypto';
import { isClosed, isDue } from '../../../core/course/terms.ts';
import { readPastedAddress } from '../../../core/git/pasted-address.ts';
import { readStudentRules } from '../../courses/assignments/assignment-rules.ts';
import { authorsFor } from '../../courses/roster/authors.ts';
import { readOwnStandings } from '../../grades/stored-standings.ts';
import type { Database } from '../../storage/database.ts';
import type { Connection, InboxItem } from '../../storage/generated/client.ts';
import { canonicalRepository } from '../common/urls-in-html.ts';
import type { ConnectionContext } from '../context.ts';
import { matchProfiles, pair } from '../roster.ts';
import { type Content, digestOf, type Resolution, WaitInInbox } from './inbox-item.ts';
import type { SubmissionDraft } from './submission-draft.ts';

async function studentOf(
  db: Database,
  connection: Connection,
  { profile }: Content,
  resolution?: Resolution,
): Promise<number> {
  // Moodle's user 0 is a group whose members could not be listed.
  const person = profile?.id === '0' ? null : profile;
  const chosen = resolution?.person;
  if (chosen && person) await db.$transaction((tx) => pair(tx, connection.id, chosen, person.id));
  const personId = chosen ?? (person && (await matchProfiles(db, connection, [person]))[0]?.match);
  const isEnrolled =
    typeof personId === 'number' && (await db.enrolment.count({ where: { courseId: connection.courseId, personId } }));
  if (!isEnrolled) throw new WaitInInbox('unknown-student');
  return personId;
}

/**
 * Turns a hand-in from an LMS into a draft submission. The LMS sends the URL and the PDF together whichever of them
 * changed, so this works out which is new. Null if neither is.
 */
export async function draftFromHandIn(
  { store: { db }, config }: ConnectionContext,
  connection: Connection,
  item: InboxItem,
  content: Content,
  resolution?: Resolution,
): Promise<SubmissionDraft | null> {
  const link = await db.link.findFirstOrThrow({
    where: { inboxItems: { some: { id: item.id } } },
    include: { assignment: true },
  });
  const { assignment } = link;
  const personId = await studentOf(db, connection, content, resolution);
  const pdf = assignment.hasReport ? item.report : null;
  if (assignment.hasReport && content.reportFault && !resolution)
    throw new WaitInInbox(content.reportFault.reason, content.reportFault.detail);
  const [url, another] = resolution?.repoUrl ? [resolution.repoUrl] : content.urls;
  if (another) throw new WaitInInbox('several-urls', content.urls.join(' '));

  const own = { assignmentId: assignment.id, authors: { some: { personId } } };
  const newest = { receivedAt: 'desc' } as const;
  const lastReport = await db.report.findFirst({ where: { submission: own, number: { gt: 0 } }, orderBy: newest });
  const isNew = pdf && lastReport?.digest !== createHash('sha256').update(pdf).digest('hex');
  const report = pdf && isNew ? { name: content.reportName ?? 'report.pdf', bytes: Buffer.from(pdf) } : undefined;
  const { code } = await readOwnStandings(db, assignment.id, personId);
  const usable = { ...own, reportOnly: false, runs: { some: { status: { not: 'failed' as const } } } };
  const earlier = await db.submission.findFirst({
    where: code.counted ? { id: code.counted.submission } : usable,
    orderBy: newest,
  });

  const { terms } = (await readStudentRules(db, assignment, personId)).code;
  const at = item.receivedAt.getTime();
  const pasted = url ? readPastedAddress(url, null, config.gitHosts) : null;
  const isSameUrl = Boolean(
    pasted && earlier && canonicalRepository(pasted.repoUrl) === canonicalRepository(earlier.repoUrl),
  );
  const codeIsOver = isClosed(terms, at) || (terms.attempts !== null && code.attemptsUsed >= terms.attempts);
  // Adding the report after the code was due must not make the code late.
  const isSameCodeAfterDeadline = isSameUrl && isDue(terms, at);
  const bringsOnlyReport = report !== undefined && (codeIsOver || isSameCodeAfterDeadline);
  const reportOnly = link.column === 'profiling' || !url || bringsOnlyReport;
  if (reportOnly && !report && pdf) return null;

  const pinned = reportOnly && report && (!url || isSameUrl) ? earlier : null;
  const repoUrl = pasted?.repoUrl ?? pinned?.repoUrl;
  if (!repoUrl) throw new WaitInInbox('no-url');
  // Each member of a group brings a copy of the hand-in. They share a `deliveryId`, and so become one submission.
  const authors = (await authorsFor(db, assignment, personId)).toSorted((a, b) => a - b);
  const deliveryId = `lms:${digestOf(assignment.id, content.event, ...authors)}`;
  return { link, personId, repoUrl, ref: pinned?.commit ?? pasted?.ref ?? null, deliveryId, report, reportOnly };
}
