import { defaultRubric } from '../../../core/rubric/rubric.ts';
import { digestOf, rubricOf } from '../../courses/assignments/assignment-rules.ts';
import { viewAssignment } from '../../courses/assignments/assignments.ts';
import { rulesToStore } from '../../courses/assignments/course-time.ts';
import { updateCourse } from '../../courses/contract.ts';
import { viewCourse } from '../../courses/courses.ts';
import { requirePerson } from '../../http/caller.ts';
import type { ApiContext } from '../../http/context.ts';
import { enqueue } from '../../http/context.ts';
import { askedLang } from '../../http/errors.ts';
import type { Serve } from '../../http/router.ts';
import { readBatchProgress } from '../batches/batch-progress.ts';
import { batchJob } from '../batches/batches.ts';
import { changeRubric, changeRules } from './assignment-changes.ts';
import * as api from './contract.ts';
import { changeCourse } from './course-changes.ts';
import { previewRubric } from './rubric-preview.ts';
import { parseProposedRubric, viewRubric } from './rubric-text.ts';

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

  serve(api.previewRubric, async ({ scope, body, request }) =>
    previewRubric(db, scope.assignment, parseProposedRubric(body.rubric, askedLang(request)) ?? defaultRubric),
  );

  serve(api.updateRubric, async ({ scope, body, request }) => {
    const rubric = parseProposedRubric(body.rubric, askedLang(request));
    const batch = await changeRubric(db, scope.assignment, rubric, {
      actorId: scope.personId,
      reason: body.reason,
      revision: body.revision,
    });
    enqueue(context, request, [batchJob(batch)]);
    return readBatchProgress(db, batch);
  });
}
