import { requirePerson } from '../http/caller.ts';
import type { ApiContext } from '../http/context.ts';
import type { Serve } from '../http/router.ts';
import * as api from './contract.ts';
import { createCourse, listCourses, viewCourse } from './courses.ts';

export function courseRoutes(serve: Serve, { store: { db } }: ApiContext): void {
  serve(api.listCourses, ({ request }) => listCourses(db, requirePerson(request)));

  serve(api.getCourse, ({ scope, request }) => viewCourse(db, requirePerson(request), scope.course.id));

  serve(api.createCourse, ({ body, request }) => createCourse(db, requirePerson(request), body));
}
