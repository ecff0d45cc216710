import { z } from 'zod';
import { langSchema } from '../../../core/language.ts';
import { route } from './route.ts';
import { courseParams, doneSchema, nameSchema, numeralSchema, roleSchema } from './shared.ts';

function isTimeZone(timeZone: string): boolean {
  try {
    return /^[a-z]/i.test(new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone);
  } catch {
    return false;
  }
}

export const courseSettingsSchema = z.strictObject({
  name: nameSchema,
  language: langSchema,
  timeZone: z.string().max(100).refine(isTimeZone, 'must be an IANA time zone, such as America/Mexico_City'),
  openEnrolment: z.boolean().describe('A submission made by staff or by webhook enrols an unknown student.'),
});
export type CourseSettings = z.infer<typeof courseSettingsSchema>;

export const courseSchema = z.object({
  id: z.number(),
  name: z.string(),
  language: langSchema,
  timeZone: z.string(),
  openEnrolment: z.boolean(),
  sample: z.boolean().describe('It is the sample class.'),
  role: roleSchema.describe("The caller's."),
  students: z.number(),
  assignments: z.array(z.object({ slug: z.string(), title: z.string() })),
});
export type CourseView = z.infer<typeof courseSchema>;

/** GET /api/v1/courses: anyone signed in. */
export const listCourses = route({
  method: 'GET',
  path: '/api/v1/courses',
  access: 'account',
  summary: 'Your courses',
  response: z.array(courseSchema),
});

/** POST /api/v1/courses: the administrator, and instructors of any course. */
export const createCourse = route({
  method: 'POST',
  path: '/api/v1/courses',
  access: 'account',
  summary: 'Create a course, with you as its instructor',
  body: courseSettingsSchema,
  status: 201,
  response: courseSchema,
});

/** POST /api/v1/sample-class: the administrator. Asking again gives the same course. */
export const loadSampleClass = route({
  method: 'POST',
  path: '/api/v1/sample-class',
  access: 'account',
  summary: 'Load a course of sample students, graded from recorded evidence',
  response: courseSchema,
});

/** GET /api/v1/courses/:course: its members. */
export const getCourse = route({
  method: 'GET',
  path: '/api/v1/courses/:course',
  access: 'member',
  summary: 'A course and its assignments',
  params: courseParams,
  response: courseSchema,
});

/** PUT /api/v1/courses/:course: instructors. */
export const updateCourse = route({
  method: 'PUT',
  path: '/api/v1/courses/:course',
  access: 'instructor',
  summary: 'Change a course',
  description: 'A change of time zone moves no deadline: each stays at the same instant.',
  params: courseParams,
  body: courseSettingsSchema,
  response: courseSchema,
});

const printable = /^[!-~]+$/;
const originField = z.string().max(300).describe('The Git server as students write it, such as https://github.com.');

export const gitCredentialBodySchema = z.discriminatedUnion('kind', [
  z.strictObject({
    kind: z.literal('token'),
    origin: originField,
    user: z
      .string()
      .max(200)
      .regex(/^[!-9;-~]+$/, 'must be ASCII with no space or colon')
      .default('x-access-token'),
    token: z.string().trim().max(2000).regex(printable, 'must be ASCII with no spaces'),
  }),
  z.strictObject({
    kind: z.literal('deploy-key'),
    origin: originField,
    user: z
      .string()
      .regex(/^\w[\w.-]{0,63}$/, 'must be an SSH user name')
      .default('git'),
    sshPort: z.number().int().min(1).max(65535).default(22),
    privateKey: z.string().max(20_000).describe('An OpenSSH private key with no passphrase.'),
    hostKey: z.string().max(20_000).describe("The server's public keys, as `ssh-keyscan HOST` prints them."),
  }),
]);

export const gitCredentialSchema = z.object({
  id: z.number(),
  kind: z.enum(['token', 'deploy-key']),
  origin: z.string(),
  createdAt: z.iso.datetime(),
});

/** GET /api/v1/courses/:course/git-credentials: instructors. The secrets are never shown. */
export const listGitCredentials = route({
  method: 'GET',
  path: '/api/v1/courses/:course/git-credentials',
  access: 'instructor',
  summary: "What opens the course's private repositories",
  params: courseParams,
  response: z.array(gitCredentialSchema),
});

/** POST /api/v1/courses/:course/git-credentials: instructors. It replaces the one for the same origin. */
export const saveGitCredential = route({
  method: 'POST',
  path: '/api/v1/courses/:course/git-credentials',
  access: 'instructor',
  summary: 'Store a token or a deploy key',
  description:
    "It is used only for a repository that the roster or the assignment's `repoPattern` gives to the student.",
  params: courseParams,
  body: gitCredentialBodySchema,
  status: 201,
  response: gitCredentialSchema,
});

/** DELETE /api/v1/courses/:course/git-credentials/:credential: instructors. */
export const deleteGitCredential = route({
  method: 'DELETE',
  path: '/api/v1/courses/:course/git-credentials/:credential',
  access: 'instructor',
  summary: 'Forget a token or a deploy key',
  params: courseParams.extend({ credential: numeralSchema }),
  response: doneSchema,
});
