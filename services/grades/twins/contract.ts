import { z } from 'zod';
import { route } from '../../http/route.ts';
import { courseParams, doneSchema, integerSchema, nameSchema, numeralSchema } from '../../http/schemas.ts';

const memberParams = courseParams.extend({ person: numeralSchema });

export const mergeTwin = route({
  method: 'POST',
  path: '/api/v1/courses/:course/members/:person/merge',
  access: 'instructor',
  summary: "Move a student's work to the student whose login differs only by case",
  description: 'Where both have an extension, a mark or a roster detail, that of `into` is kept.',
  params: memberParams,
  body: z.strictObject({ into: integerSchema }),
  response: doneSchema,
});

export const changeLogin = route({
  method: 'PUT',
  path: '/api/v1/courses/:course/members/:person/login',
  access: 'instructor',
  summary: "Change a member's login",
  params: memberParams,
  body: z.strictObject({ login: nameSchema }),
  response: doneSchema,
});
