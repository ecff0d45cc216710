import { z } from 'zod';
import { type Lang, langSchema } from '../../core/language.ts';
import { checkoutMessage } from '../../core/messages/service/checkout.ts';
import { serviceMessages } from '../../core/messages/service/service.ts';
import { readMembers } from '../courses/roster/members.ts';
import type { AssignmentScope } from '../http/scope.ts';
import type { Database } from '../storage/database.ts';
import { type Failure, failureSchema } from '../submissions/runs/failure.ts';
import type { ClassUploadView } from './contract.ts';
import { layoutSchema } from './layouts/class-hand-in.ts';
import { storedSenderSchema } from './store-upload.ts';
import { isWaiting } from './submit-items.ts';

const obstacleSchema = z.record(langSchema, z.string()).nullable();

const explain = (failure: Failure, lang: Lang): string =>
  failure.code === 'grader-fault' ? serviceMessages[failure.code][lang] : checkoutMessage(failure, lang);

/** An assignment's class uploads, newest first, or only the one with this id. */
export async function viewUploads(
  db: Database,
  { course, assignment }: AssignmentScope,
  lang: Lang,
  id?: number,
): Promise<ClassUploadView[]> {
  const runs = { orderBy: { number: 'desc' }, take: 1, select: { status: true, failure: true } } as const;
  const uploads = await db.classUpload.findMany({
    where: { id, assignmentId: assignment.id },
    include: { items: { orderBy: { id: 'asc' }, include: { submission: { select: { studentId: true, runs } } } } },
    orderBy: { id: 'desc' },
  });
  const people = new Map((await readMembers(db, course.id)).map(({ id, login, name }) => [id, { id, login, name }]));
  return uploads.map(({ id, name, layout, createdAt, strays, items }) => ({
    id,
    name,
    layout: layoutSchema.parse(layout),
    createdAt: createdAt.toISOString(),
    strays,
    items: items.map(({ submission, ...item }) => {
      const { name, late } = storedSenderSchema.parse(item.sender);
      const run = submission?.runs[0];
      const failure = failureSchema.nullable().parse(run?.failure ?? null);
      return {
        id: item.id,
        name,
        late,
        student: (submission && people.get(submission.studentId)) ?? null,
        submission: item.submissionId,
        status: run?.status ?? null,
        cause: failure ? explain(failure, lang) : (obstacleSchema.parse(item.obstacle)?.[lang] ?? null),
        canBeGiven: isWaiting(item),
      };
    }),
  }));
}
