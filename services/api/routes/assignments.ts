import { isDeepStrictEqual } from 'node:util';
import { stringify } from 'yaml';
import { rubricIds } from '../../../core/course/rules.ts';
import { totalOf } from '../../../core/course/total.ts';
import type { Standing } from '../../../core/grade/standing-schema.ts';
import {
  defaultRubric,
  defaultRubricText,
  parseRubric,
  type Rubric,
  RubricError,
} from '../../../core/rubric/rubric.ts';
import { changeRubric, changeRules } from '../../store/assignment-changes.ts';
import { rubricOf } from '../../store/assignment-rules.ts';
import { readBatchProgress } from '../../store/batch-progress.ts';
import { batchJob } from '../../store/batches.ts';
import { readClass } from '../../store/gradebook.ts';
import { standingsUnder } from '../../store/rubric-preview.ts';
import { storable } from '../../store/storable.ts';
import { enqueue } from '../accept.ts';
import { viewAssignment } from '../assignment-view.ts';
import type { ApiContext } from '../context.ts';
import * as api from '../contract/assignments.ts';
import { rulesToStore } from '../course-time.ts';
import { Refusal } from '../errors.ts';
import type { Serve } from '../serve-route.ts';

function rubricIn(given: string | object | null): Rubric | null {
  const isText = typeof given === 'string';
  try {
    return given === null ? null : parseRubric(isText ? given : stringify(given));
  } catch (error) {
    if (!(error instanceof RubricError)) throw error;
    throw new Refusal(400, 'invalid-rubric', isText ? error.message : error.message.replace(/^line \d+: /gm, ''));
  }
}

const sideOf = ({ counted, state }: Standing) => ({ points: counted?.points ?? null, released: state === 'released' });

export function assignmentRoutes(serve: Serve, context: ApiContext): void {
  const { db } = context.store;

  serve(api.createAssignment, async ({ scope, body }) => {
    const data = {
      ...body,
      courseId: scope.course.id,
      rules: storable(rulesToStore(body.rules, scope.course.timeZone)),
    };
    const [assignment] = await db.assignment.createManyAndReturn({ data, skipDuplicates: true });
    if (!assignment)
      throw new Refusal(409, 'slug-taken', `An assignment of this or another course is already called "${body.slug}".`);
    return viewAssignment({ ...scope, assignment });
  });

  serve(api.getAssignment, async ({ scope }) => viewAssignment(scope));

  serve(api.updateAssignment, async ({ scope, body }) => {
    const data = { title: body.title, rules: rulesToStore(body.rules, scope.course.timeZone) };
    return viewAssignment({ ...scope, assignment: await changeRules(db, scope.assignment, data, scope.personId) });
  });

  serve(api.getRubric, async ({ scope }) => {
    const rubric = await rubricOf(db, scope.assignment.id);
    const builtIn = rubric === defaultRubric;
    return { rubric, builtIn, yaml: builtIn ? defaultRubricText : stringify(rubric) };
  });

  serve(api.previewRubric, async ({ scope: { assignment }, body }) => {
    const rubric = rubricIn(body.rubric) ?? defaultRubric;
    const graded = (await readClass(db, assignment)).filter(({ ec4 }) => ec4 !== null);
    const movers: api.RubricPreview['movers'] = [];
    for (const row of graded) {
      const after = await standingsUnder(db, assignment, row, rubric);
      const rubrics = rubricIds.map((id) => ({ rubric: id, before: sideOf(row[id]), after: sideOf(after[id]) }));
      const ec4 = { before: row.ec4?.points ?? null, after: totalOf(after, row.other, rubric)?.points ?? null };
      if ([ec4, ...rubrics].some((each) => !isDeepStrictEqual(each.before, each.after))) {
        movers.push({ student: row.student, rubrics, ec4 });
      }
    }
    return { students: graded.length, movers };
  });

  serve(api.updateRubric, async ({ scope, body: { rubric, reason }, request }) => {
    const batch = await changeRubric(db, scope.assignment, rubricIn(rubric), { actorId: scope.personId, reason });
    enqueue(context, request, [batchJob(batch)]);
    return readBatchProgress(db, batch);
  });
}
