import type { RubricId } from '../../../core/grade/grade.ts';
import { unknown } from '../../http/errors.ts';
import type { AssignmentScope } from '../../http/scope.ts';
import { type Database, lockSubmission } from '../../storage/database.ts';
import { Declined } from '../../storage/declined.ts';
import type { Assignment } from '../../storage/generated/client.ts';
import { storable, storableText } from '../../storage/storable.ts';
import { updateAuthorStandings } from '../standings/update-standings.ts';
import type { RegradeRequest } from '../stored-requests.ts';
import { aboutWorkOf, readRequests } from '../stored-requests.ts';

/** Records a regrade request and returns its id. */
export function addRequest(
  db: Database,
  submissionId: string,
  authorId: number,
  given: { rubric: RubricId; criterion?: string | undefined; message: string },
): Promise<number> {
  return db.$transaction(async (tx) => {
    await lockSubmission(tx, submissionId);
    const { rubric, criterion, message: reason } = given;
    if ((await tx.regradeRequest.count({ where: { submissionId, rubric, answer: null } })) > 0) {
      throw new Declined('request-open');
    }
    const { id } = await tx.regradeRequest.create({ data: { ...storable(given), submissionId, authorId } });
    await updateAuthorStandings(
      tx,
      submissionId,
      { kind: 'regrade-requested', actorId: authorId, reason },
      { request: id, rubric, criterion },
    );
    return id;
  });
}

export function answerRequest(
  db: Database,
  { id, submission }: RegradeRequest,
  actorId: number,
  answer: string,
): Promise<void> {
  return db.$transaction(async (tx) => {
    await lockSubmission(tx, submission);
    const data = { answer: storableText(answer), answeredAt: new Date() };
    const { count } = await tx.regradeRequest.updateMany({ where: { id, answer: null }, data });
    if (count === 0) throw new Declined('already-answered');
    await updateAuthorStandings(tx, submission, { kind: 'request-answered', actorId, reason: answer }, { request: id });
  });
}

export async function findRequest(db: Database, assignment: Assignment, id: number): Promise<RegradeRequest> {
  const [request] = await readRequests(db, assignment, { id });
  if (!request) throw unknown('request');
  return request;
}

/** Staff see every request, and a student sees only those about their own work. */
export function listVisibleRequests(
  db: Database,
  { assignment, role, personId }: AssignmentScope,
): Promise<RegradeRequest[]> {
  return readRequests(db, assignment, role === 'student' ? aboutWorkOf(personId) : {});
}
