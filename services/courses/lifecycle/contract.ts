import { z } from 'zod';
import { actionSchema, stateSchema } from '../../../core/course/lifecycle.ts';
import { route } from '../../http/route.ts';
import { assignmentParams, courseParams, integerSchema, nameSchema } from '../../http/schemas.ts';
import { assignmentNameSchema, assignmentSchema } from '../assignments/contract.ts';
import { courseSchema } from '../contract.ts';

const stateChange = {
  method: 'POST',
  access: 'instructor',
  worksWhile: 'deleted',
  description: '`delete` moves it to the bin, where everything is kept until `restore`. Nothing is ever purged.',
  body: z.strictObject({ action: actionSchema }),
  response: z.object({ state: stateSchema }),
} as const;

export const changeCourseState = route({
  ...stateChange,
  path: '/api/v1/courses/:course/state',
  summary: 'Publish, archive or delete a course, or undo that',
  params: courseParams,
});

export const changeAssignmentState = route({
  ...stateChange,
  path: '/api/v1/assignments/:slug/state',
  summary: 'Publish, archive or delete an assignment, or undo that',
  params: assignmentParams,
});

const shiftDays = z
  .number()
  .int()
  .min(-3660)
  .max(3660)
  .describe("The days by which deadlines and release times move. They keep their time on the course's clocks.");

export const copyCourse = route({
  method: 'POST',
  path: '/api/v1/courses/:course/copy',
  access: 'instructor',
  worksWhile: 'archived',
  summary: "Copy a course's settings and assignments into a new draft course",
  description: 'People, their work, credentials and connections are not copied.',
  params: courseParams,
  body: z.strictObject({ name: nameSchema, shiftDays }),
  status: 201,
  response: courseSchema,
});

const assignmentCopySchema = z.strictObject({
  course: integerSchema.describe('The course that gets the copy. You must be its instructor.'),
  slug: assignmentNameSchema.optional(),
  title: nameSchema.optional(),
  shiftDays,
});
export type AssignmentCopy = z.infer<typeof assignmentCopySchema>;

export const copyAssignment = route({
  method: 'POST',
  path: '/api/v1/assignments/:slug/copy',
  access: 'instructor',
  worksWhile: 'archived',
  summary: "Copy an assignment's rules and rubric into a new draft",
  params: assignmentParams,
  body: assignmentCopySchema,
  status: 201,
  response: assignmentSchema,
});

const binSchema = z.object({
  courses: z.array(z.object({ id: z.number(), name: z.string() })),
  assignments: z.array(z.object({ slug: z.string(), title: z.string(), course: z.number(), submissions: z.number() })),
});
export type Bin = z.infer<typeof binSchema>;

export const getBin = route({
  method: 'GET',
  path: '/api/v1/bin',
  access: 'account',
  summary: 'The deleted courses and assignments that you can restore',
  response: binSchema,
});
