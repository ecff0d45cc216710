import { z } from 'zod';
import { csvFormSchema, csvPreviewSchema, headerSchema } from '../../csv/schemas.ts';
import { route } from '../../http/route.ts';
import {
  courseParams,
  doneSchema,
  integerSchema,
  nameSchema,
  numeralSchema,
  personSchema,
  revisionSchema,
  roleSchema,
} from '../../http/schemas.ts';

const detail = nameSchema.nullable().optional();

/** An absent field stays as it is; null clears it. */
export const memberBodySchema = z.strictObject({
  login: nameSchema,
  role: roleSchema.optional().describe('Default for a new member: student.'),
  name: detail,
  email: detail,
  section: detail,
  lmsId: detail.describe("The LMS's own id, which Canvas's gradebook import matches first."),
  gitUser: detail,
  repoUrl: z
    .url({ protocol: /^https?$/ })
    .max(2000)
    .nullable()
    .optional()
    .describe('Their own repository.'),
  team: detail.describe("A team's name. A new one is created."),
});
const memberSchema = personSchema.extend({
  role: roleSchema,
  email: z.string().nullable(),
  section: z.string().nullable(),
  lmsId: z.string().nullable(),
  gitUser: z.string().nullable(),
  repoUrl: z.string().nullable(),
  team: z.string().nullable(),
  hasPassword: z.boolean(),
  revision: z.string(),
});
export type Member = z.infer<typeof memberSchema>;

export const listMembers = route({
  method: 'GET',
  path: '/api/v1/courses/:course/members',
  access: 'staff',
  summary: 'The roster, staff included',
  params: courseParams,
  response: z.array(memberSchema),
});

export const saveMember = route({
  method: 'POST',
  path: '/api/v1/courses/:course/members',
  access: 'instructor',
  summary: 'Add or change a member',
  description: 'Replacing what the roster says of a member takes their `revision`, or else it is 409 `member-exists`.',
  params: courseParams,
  body: memberBodySchema.extend({ revision: revisionSchema }),
  response: memberSchema,
});

export const removeMember = route({
  method: 'DELETE',
  path: '/api/v1/courses/:course/members/:person',
  access: 'instructor',
  summary: 'Take someone off the roster',
  description: 'Their work is kept, and counts again if they are put back.',
  params: courseParams.extend({ person: numeralSchema }),
  response: doneSchema,
});

/** Warpgrade sends no mail, so the instructor hands the links out. */
export const invite = route({
  method: 'POST',
  path: '/api/v1/courses/:course/invitations',
  worksWhile: 'archived',
  access: 'instructor',
  summary: 'Make sign-in links, which also reset a forgotten password',
  description: "A person's earlier link from this course stops working.",
  params: courseParams,
  body: z.strictObject({
    people: z.array(integerSchema).optional().describe('Default: every member with no password.'),
  }),
  response: z.object({
    invitations: z.array(
      personSchema.extend({ email: z.string().nullable(), url: z.string(), expiresAt: z.iso.datetime() }),
    ),
    refused: z.array(personSchema).describe('They are also in a course that you do not teach: ask the administrator.'),
  }),
});

const column = headerSchema.describe('The header of its column, or `-` for none. Default: the header that fits.');

const rosterFormSchema = csvFormSchema.extend({
  nameColumn: column,
  middleNameColumn: column,
  lastNameColumn: column,
  secondLastNameColumn: column,
  emailColumn: column,
  sectionColumn: column,
  teamColumn: column,
  lmsIdColumn: column,
  gitUserColumn: column,
  repoUrlColumn: column,
  roleColumn: column,
});
export type RosterForm = z.infer<typeof rosterFormSchema>;

type FieldOf<Key> = Key extends `${infer Field}Column` ? Field : never;

/** What a column of a roster can hold, besides the login. */
export type RosterField = Exclude<FieldOf<keyof RosterForm>, 'login'>;

const importedRowSchema = memberBodySchema.extend({
  line: z.number(),
  action: z.enum(['add', 'update', 'unchanged']),
  loginInFile: z.string().optional().describe('What the file calls someone who has an account under another login.'),
  replaces: z
    .array(z.object({ field: memberBodySchema.omit({ login: true, role: true }).keyof(), before: z.string() }))
    .describe('The stored values that the row replaces.'),
});

const rosterImportSchema = csvPreviewSchema.extend({
  rows: z.array(importedRowSchema),
  absent: z.array(personSchema).describe('Students of the course who are not in the file. They stay enrolled.'),
});
export type RosterImport = z.infer<typeof rosterImportSchema>;

/** Send the form once to preview it, and again with `apply` to import it. */
export const importRoster = route({
  method: 'POST',
  path: '/api/v1/courses/:course/roster',
  access: 'instructor',
  summary: 'Preview or import a roster from a CSV file or a workbook',
  params: courseParams,
  query: z.object({ lang: z.enum(['es', 'en']).optional() }),
  form: 'only',
  body: rosterFormSchema,
  response: rosterImportSchema,
});

const teamSchema = z.object({ id: z.number(), name: z.string(), members: z.array(personSchema), revision: z.string() });
export type TeamView = z.infer<typeof teamSchema>;

export const listTeams = route({
  method: 'GET',
  path: '/api/v1/courses/:course/teams',
  access: 'staff',
  summary: 'The teams',
  params: courseParams,
  response: z.array(teamSchema),
});

export const saveTeam = route({
  method: 'POST',
  path: '/api/v1/courses/:course/teams',
  access: 'instructor',
  summary: 'Create or change a team',
  description: "Changing a team's members takes its `revision`, or else it is 409 `team-exists`.",
  params: courseParams,
  body: z.strictObject({
    name: nameSchema,
    members: z.array(integerSchema).max(50).describe('Ids of students. Each leaves any other team.'),
    revision: revisionSchema,
    shareEarlierWork: z
      .boolean()
      .default(false)
      .describe('What they have handed in to team assignments counts for all.'),
  }),
  response: teamSchema,
});

export const deleteTeam = route({
  method: 'DELETE',
  path: '/api/v1/courses/:course/teams/:team',
  access: 'instructor',
  summary: 'Dissolve a team; what it has handed in still counts for its members',
  params: courseParams.extend({ team: numeralSchema }),
  response: doneSchema,
});
