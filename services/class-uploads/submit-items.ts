import { buffer } from 'node:stream/consumers';
import { dueFrom } from '../../core/course/terms.ts';
import { CheckoutError } from '../../core/git/checkout-error.ts';
import { readPastedAddress } from '../../core/git/pasted-address.ts';
import type { Localised } from '../../core/language.ts';
import { obstacleWords } from '../../core/messages/service/class-uploads.ts';
import { readStudentRules, rulesOf } from '../courses/assignments/assignment-rules.ts';
import { type Member, readMembers } from '../courses/roster/members.ts';
import { unknown } from '../http/errors.ts';
import type { AssignmentScope } from '../http/scope.ts';
import { chunksOf } from '../storage/artefacts.ts';
import type { Database } from '../storage/database.ts';
import { Declined } from '../storage/declined.ts';
import { type ClassUploadItem, Prisma } from '../storage/generated/client.ts';
import type { Job } from '../storage/job-queues.ts';
import { createSubmission, type NewSubmission } from '../submissions/create-submission.ts';
import { layoutSchema } from './layouts/class-hand-in.ts';
import { matchSenders } from './match-senders.ts';
import { inBothLanguages, storedSenderSchema } from './store-upload.ts';

export interface Intake {
  db: Database;
  scope: AssignmentScope;
  gitHosts: readonly string[];
  queue(jobs: Job[]): void;
}

/** Whether an item is not a submission yet and has something to submit. One that could not be read has no digest. */
export const isWaiting = ({ submissionId, digest }: ClassUploadItem): boolean => submissionId === null && digest !== '';

/** The LMS took the work and judged its lateness, so the day on which an instructor uploads it costs nobody anything. */
async function timeToCount({ db, scope }: Intake, personId: number): Promise<Date> {
  const rules = await readStudentRules(db, scope.assignment, personId);
  const lastMoments = Object.values(rules).map(({ terms }) => (dueFrom(terms) ?? Number.POSITIVE_INFINITY) - 1);
  return new Date(Math.min(Date.now(), ...lastMoments));
}

async function workOf(
  { db, gitHosts }: Intake,
  item: ClassUploadItem,
): Promise<Pick<NewSubmission, 'repoUrl' | 'ref' | 'upload' | 'report'>> {
  const { name, repoUrl, report } = storedSenderSchema.parse(item.sender);
  const { fileId, digest } = item;
  if (repoUrl === null && fileId) return { repoUrl: '', ref: null, upload: { name: `${name}.tar.gz`, digest, fileId } };
  const pdf = report && fileId ? { name: report, bytes: await buffer(chunksOf(db, fileId)) } : undefined;
  return { ...readPastedAddress(repoUrl ?? '', null, gitHosts), report: pdf };
}

async function submissionFor(intake: Intake, item: ClassUploadItem, student: Member): Promise<string> {
  const { db, scope } = intake;
  const { assignment, personId: actorId } = scope;
  const last = await db.classUploadItem.findFirst({
    where: { submission: { assignmentId: assignment.id, studentId: student.id } },
    orderBy: { id: 'desc' },
  });
  // A later download holds everyone's work again, and what has not changed is no new attempt.
  if (last?.submissionId && last.digest === item.digest) return last.submissionId;
  const origin = { assignment, actorId, student: student.login, deliveryId: `class-upload:${item.id}` };
  const receivedAt = await timeToCount(intake, student.id);
  const { id, added } = await createSubmission(db, { ...origin, receivedAt, ...(await workOf(intake, item)) });
  intake.queue(added);
  return id;
}

async function noteObstacle(db: Database, { id }: ClassUploadItem, obstacle: Localised): Promise<void> {
  await db.classUploadItem.updateMany({ where: { id, submissionId: null }, data: { obstacle } });
}

async function submitItem(intake: Intake, item: ClassUploadItem, student: Member): Promise<void> {
  const { db } = intake;
  try {
    const data = { submissionId: await submissionFor(intake, item, student), fileId: null, obstacle: Prisma.DbNull };
    await db.classUploadItem.update({ where: { id: item.id }, data });
  } catch (error) {
    if (error instanceof Declined) await noteObstacle(db, item, error.words);
    else if (error instanceof CheckoutError) await noteObstacle(db, item, inBothLanguages(error));
    else throw error;
  }
}

const studentsOf = async ({ db, scope }: Intake): Promise<Member[]> =>
  (await readMembers(db, scope.course.id)).filter(({ role }) => role === 'student');

/** Moodle numbers groups and participants apart, and each site does so afresh, so a number alone may be another's. */
function identityOf(stored: unknown): string {
  const { key, name } = storedSenderSchema.parse(stored);
  return `${key} ${name}`;
}

/** Makes a submission of each waiting hand-in that is one student's beyond doubt, and notes why the others wait. */
export async function submitMatches(intake: Intake, uploadId: number): Promise<void> {
  const { db, scope } = intake;
  const assignmentId = scope.assignment.id;
  const upload = await db.classUpload.findFirst({
    where: { id: uploadId, assignmentId },
    include: { items: { orderBy: { id: 'asc' } } },
  });
  if (!upload) throw unknown('upload');
  const students = await studentsOf(intake);
  const senders = upload.items.map(({ sender }) => storedSenderSchema.parse(sender));
  const matches = matchSenders(layoutSchema.parse(upload.layout), senders, students, rulesOf(scope.assignment).teams);
  const settled = await db.classUploadItem.findMany({
    where: { upload: { assignmentId }, submissionId: { not: null } },
    include: { submission: { select: { studentId: true } } },
    orderBy: { id: 'asc' },
  });
  // Whoever a sender was found to be in an earlier download, they still are.
  const known = new Map(settled.map(({ sender, submission }) => [identityOf(sender), submission?.studentId]));
  for (const [i, item] of upload.items.entries()) {
    if (!isWaiting(item)) continue;
    const match = known.get(identityOf(item.sender)) ?? matches[i];
    const student = students.find(({ id }) => id === match);
    if (student) await submitItem(intake, item, student);
    else await noteObstacle(db, item, obstacleWords[match === 'doubt' ? 'doubt' : 'stranger']);
  }
}

/** Makes a waiting hand-in the submission of the student whom an instructor has chosen. */
export async function giveItem(
  intake: Intake,
  { upload, item: id }: { upload: number; item: number },
  personId: number,
): Promise<void> {
  const where = { id, upload: { id: upload, assignmentId: intake.scope.assignment.id } };
  const item = await intake.db.classUploadItem.findFirst({ where });
  if (!item || !isWaiting(item)) throw unknown('hand-in');
  const student = (await studentsOf(intake)).find((member) => member.id === personId);
  if (!student) throw unknown('student');
  await submitItem(intake, item, student);
}
