import { digestOf, rubricOf } from '../../courses/assignments/assignment-rules.ts';
import { viewAssignment } from '../../courses/assignments/assignments.ts';
import { rulesToStore } from '../../courses/assignments/course-time.ts';
import { updateCourse } from '../../courses/contract.ts';
import { viewCourse } from '../../courses/courses.ts';
import { readPack } from '../../courses/stored-packs.ts';
import { requirePerson } from '../../http/caller.ts';
import type { ApiContext } from '../../http/context.ts';
import { enqueue } from '../../http/context.ts';
import { askedLang } from '../../http/errors.ts';
import { refuseIfStale } from '../../http/revisions.ts';
import type { Serve } from '../../http/router.ts';
import { readBatchProgress } from '../batches/batch-progress.ts';
import { batchJob } from '../batches/batches.ts';
import { changePack, changeRules } from './assignment-changes.ts';
import * as api from './contract.ts';
import { changeCourse } from './course-changes.ts';
import { previewRubric } from './rubric-preview.ts';
import { viewRubric, withProposedRubric } from './rubric-text.ts';

/** The routes that change a course, or an assignment's rules or rubric. They live here because each moves grades. */
export function policyRoutes(serve: Serve, context: ApiContext): void {
  const { db } = context.store;

  serve(updateCourse, async ({ scope, body, request }) => {
    await changeCourse(db, scope, body);
    return viewCourse(db, requirePerson(request), scope.course.id);
  });

  serve(api.updateAssignment, async ({ scope, body }) => {
    const data = { title: body.title, rules: rulesToStore(body.rules, scope.course.timeZone) };
    const assignment = await changeRules(db, scope.assignment, data, {
      actorId: scope.personId,
      revision: body.revision,
    });
    return viewAssignment({ ...scope, assignment });
  });

  serve(api.getRubric, async ({ scope }) => {
    const rubric = await rubricOf(db, scope.assignment.id);
    return { ...viewRubric(rubric), revision: digestOf(rubric) };
  });

  serve(api.previewRubric, async ({ scope: { assignment }, body, request }) => {
    const current = await readPack(db, assignment.packDigest);
    return previewRubric(db, assignment, withProposedRubric(current, body.rubric, askedLang(request)).rubric);
  });

  serve(api.updateRubric, async ({ scope: { assignment, personId }, body, request }) => {
    const current = await readPack(db, assignment.packDigest);
    const pack = withProposedRubric(current, body.rubric, askedLang(request));
    refuseIfStale(body.revision, digestOf(current.rubric));
    const change = { actorId: personId, reason: body.reason, madeFrom: assignment.packDigest };
    const batch = await changePack(db, assignment, pack, change);
    enqueue(context, request, [batchJob(batch)]);
    return readBatchProgress(db, batch);
  });
}
