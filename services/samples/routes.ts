import { viewCourse } from '../courses/courses.ts';
import { requirePerson } from '../http/caller.ts';
import type { ApiContext } from '../http/context.ts';
import { enqueue } from '../http/context.ts';
import { forbidden } from '../http/errors.ts';
import type { Serve } from '../http/router.ts';
import * as api from './contract.ts';
import { loadSampleClass } from './load-sample-class.ts';

export function sampleClassRoutes(serve: Serve, context: ApiContext): void {
  const { db } = context.store;

  serve(api.loadSampleClass, async ({ request }) => {
    const holder = requirePerson(request);
    if (!holder.admin) throw forbidden('Only the administrator loads the sample class.');
    const { courseId, jobs } = await loadSampleClass(db);
    enqueue(context, request, jobs);
    return viewCourse(db, holder, courseId);
  });
}
