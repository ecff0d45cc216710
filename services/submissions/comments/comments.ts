import type { AuditKind } from '../../../core/audit-kinds.ts';
import { isEmbargoed, waitsForPerson } from '../../../core/course/terms.ts';
import { rulesOf } from '../../courses/assignments/assignment-rules.ts';
import { audit } from '../../courses/audit.ts';
import { type NamedPerson, namesIn } from '../../courses/names.ts';
import { finalityOf } from '../../grades/finality.ts';
import { readOwnStandings, type Standings } from '../../grades/stored-standings.ts';
import { unknown } from '../../http/errors.ts';
import { refuseIfStale, revisionOf } from '../../http/revisions.ts';
import type { SubmissionScope } from '../../http/scope.ts';
import { type Database, lockSubmission, type Transaction } from '../../storage/database.ts';
import { Declined } from '../../storage/declined.ts';
import type { Comment } from '../../storage/generated/client.ts';
import { storableText } from '../../storage/storable.ts';
import { readSourceFiles } from '../source-files.ts';
import { gradeIn, gradesThatStand, type SubmissionState } from '../submission-state.ts';
import { type CommentPlace, type CommentView, commentPlaceSchema } from './contract.ts';

type Scope = SubmissionScope<SubmissionState>;

const mostComments = 500;
const mostReusable = 200;

function viewOf({ id, place, text, authorId }: Comment, named: (id: number) => NamedPerson): CommentView {
  const { name, login } = named(authorId);
  return { id, place: commentPlaceSchema.parse(place), text, by: name ?? login, revision: revisionOf(text) };
}

/** A comment is part of a grade, so it waits until that rubric is released and this attempt at it is settled. */
function isReleased({ submission, assignment }: Scope, standings: Standings, place: CommentPlace): boolean {
  const rubric = 'file' in place ? 'code' : 'profiling';
  const rules = rulesOf(assignment)[rubric];
  const current = gradeIn(submission, 'report' in place ? place.report : undefined);
  if (!current || standings[rubric].state !== 'released' || isEmbargoed(rules, Date.now())) return false;
  const grade = gradesThatStand(submission, current)[rubric];
  return !waitsForPerson(rules, finalityOf(grade, rubric, grade.acceptances));
}

export async function listComments(db: Database, scope: Scope): Promise<CommentView[]> {
  const rows = await db.comment.findMany({ where: { submissionId: scope.submission.id }, orderBy: { id: 'asc' } });
  if (rows.length === 0) return [];
  const named = await namesIn(
    db,
    scope.course.id,
    rows.map(({ authorId }) => authorId),
  );
  const comments = rows.map((row) => viewOf(row, named));
  if (scope.role !== 'student') return comments;
  const standings = await readOwnStandings(db, scope.assignment.id, scope.personId);
  return comments.filter(({ place }) => isReleased(scope, standings, place));
}

async function hasPlace(db: Database, { sourceId, reports }: SubmissionState, place: CommentPlace): Promise<boolean> {
  if ('report' in place) {
    // A report whose pages could not be drawn can still take comments, on its first page.
    return reports.some(({ number, pages }) => number === place.report && place.page <= Math.max(1, pages));
  }
  const files = sourceId ? await readSourceFiles(db, sourceId) : [];
  const text = files.find(({ path }) => path === place.file)?.text;
  return typeof text === 'string' && place.line <= text.split(/\r\n?|\n/).length;
}

function record(tx: Transaction, { assignment, submission, personId }: Scope, kind: AuditKind, detail: object) {
  const entry = { kind, actorId: personId, submissionId: submission.id, detail };
  return audit(
    tx,
    assignment,
    submission.authors.map(({ id }) => ({ ...entry, studentId: id })),
  );
}

export async function addComment(db: Database, scope: Scope, place: CommentPlace, given: string): Promise<CommentView> {
  if (!(await hasPlace(db, scope.submission, place))) throw new Declined('no-such-place');
  const submissionId = scope.submission.id;
  const text = storableText(given);
  return db.$transaction(async (tx) => {
    await lockSubmission(tx, submissionId);
    if ((await tx.comment.count({ where: { submissionId } })) >= mostComments) throw new Declined('too-many-comments');
    const row = await tx.comment.create({ data: { submissionId, authorId: scope.personId, place, text } });
    await record(tx, scope, 'comment-added', { ...place, text });
    return viewOf(row, await namesIn(tx, scope.course.id, [scope.personId]));
  });
}

async function lockComment(tx: Transaction, { submission }: Scope, id: number) {
  await lockSubmission(tx, submission.id);
  const row = await tx.comment.findFirst({ where: { id, submissionId: submission.id } });
  if (!row) throw unknown('comment');
  return { text: row.text, place: commentPlaceSchema.parse(row.place) };
}

export function editComment(
  db: Database,
  scope: Scope,
  id: number,
  edit: { text: string; revision?: string | undefined },
): Promise<CommentView> {
  return db.$transaction(async (tx) => {
    const before = await lockComment(tx, scope, id);
    refuseIfStale(edit.revision, revisionOf(before.text));
    const text = storableText(edit.text);
    const row = await tx.comment.update({ where: { id }, data: { text, authorId: scope.personId } });
    await record(tx, scope, 'comment-edited', { ...before.place, before: { text: before.text }, after: { text } });
    return viewOf(row, await namesIn(tx, scope.course.id, [scope.personId]));
  });
}

export function deleteComment(db: Database, scope: Scope, id: number): Promise<void> {
  return db.$transaction(async (tx) => {
    const { place, text } = await lockComment(tx, scope, id);
    await tx.comment.delete({ where: { id } });
    await record(tx, scope, 'comment-deleted', { ...place, text });
  });
}

/** The texts of an assignment's comments, the most used first. */
export async function reusableComments(db: Database, assignmentId: number): Promise<{ text: string; uses: number }[]> {
  const groups = await db.comment.groupBy({
    by: ['text'],
    where: { submission: { assignmentId } },
    _count: { text: true },
    orderBy: [{ _count: { text: 'desc' } }, { _max: { id: 'desc' } }],
    take: mostReusable,
  });
  return groups.map(({ text, _count }) => ({ text, uses: _count.text }));
}
