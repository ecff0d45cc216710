import { courseSchema } from '../courses/contract.ts';
import { route } from '../http/route.ts';

/** Asking again gives the same course. */
export const loadSampleClass = route({
  method: 'POST',
  path: '/api/v1/sample-class',
  access: 'account',
  summary: 'Load a course of sample students, graded from recorded evidence',
  response: courseSchema,
});
