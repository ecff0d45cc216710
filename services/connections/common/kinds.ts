import { z } from 'zod';

export const forgeKinds = ['github', 'gitlab', 'gitea', 'forgejo'] as const;
export type ForgeKind = (typeof forgeKinds)[number];

export const connectionKindSchema = z.enum(['moodle', 'canvas', 'lti', ...forgeKinds, 'webhook']);
export type ConnectionKind = z.infer<typeof connectionKindSchema>;

export const isForge = (kind: ConnectionKind): kind is ForgeKind => forgeKinds.some((forge) => forge === kind);

export const webUrlSchema = z.url({ protocol: /^https?$/, error: 'must be an http:// or https:// URL' }).max(2000);

const platformSchema = z.object({
  issuer: webUrlSchema,
  clientId: z.string().trim().min(1).max(200),
  authUrl: webUrlSchema,
  tokenUrl: webUrlSchema,
  keysUrl: webUrlSchema,
  audience: z.string().min(1).max(2000).nullable().default(null).describe('Of token requests. Default: `tokenUrl`.'),
});
export type Platform = z.infer<typeof platformSchema>;

/** The part of a connection that is not secret and can be edited. */
export const settingsSchema = z.object({
  platform: platformSchema.nullable().default(null).describe('LTI. Null leaves it to dynamic registration.'),
  eventsKeysUrl: webUrlSchema.nullable().default(null).describe('Canvas. With it, Live Events must be signed.'),
  rootAccount: z.string().min(1).max(200).nullable().default(null).describe("Canvas: the root account's UUID."),
});
export type Settings = z.infer<typeof settingsSchema>;

const syncErrorCodeSchema = z.enum([
  'bad-address',
  'private-host',
  'host-not-listed',
  'plain-http',
  'foreign-origin',
  'redirected',
  'unreachable',
  'unknown-host',
  'bad-certificate',
  'timed-out',
  'busy',
  'too-large',
  'bad-answer',
  'unauthorised',
  'not-found',
  'refused',
  'missing-permission',
  'missing-function',
  'not-moodle',
  'services-off',
  'unknown-course',
  'unknown-activity',
  'not-points',
  'grades-group',
  'grading-form',
  'cell-frozen',
  'not-stored',
  'changed-there',
  'excused',
  'would-reopen',
  'unknown-there',
  'not-registered',
  'no-access-token',
  'secret-key',
  'internal',
]);
export type SyncErrorCode = z.infer<typeof syncErrorCodeSchema>;

/** What a gradebook's cell holds. Null points mean that it is empty. */
export const foundGradeSchema = z.object({ points: z.number().nullable(), outOf: z.number() });
export type FoundGrade = z.infer<typeof foundGradeSchema>;

export const faultSchema = z.object({
  code: syncErrorCodeSchema,
  detail: z.string().describe("The other system's own words, or the address at fault."),
  found: foundGradeSchema.optional().describe('With `changed-there`: the grade that the LMS has.'),
  kept: z.boolean().optional().describe("With `changed-there`: an instructor has chosen to keep the LMS's grade."),
});
export type Fault = z.infer<typeof faultSchema>;

/** An outbox message's `fault`. `mayReplace` is the grade in the LMS that an instructor saw and agreed to replace. */
export const storedFaultSchema = faultSchema.extend({ mayReplace: foundGradeSchema.optional() }).nullable();

export const waitReasonSchema = z.enum([
  'unknown-student',
  'unknown-repository',
  'several-assignments',
  'no-url',
  'several-urls',
  'unusable-url',
  'several-reports',
  'unusable-report',
  'pushed-by-staff',
  'outdated',
  'declined',
  'our-fault',
]);
export type WaitReason = z.infer<typeof waitReasonSchema>;

export const worksheetOutcomeSchema = z.enum(['filled', 'not-released', 'unknown-student', 'ambiguous', 'locked']);
export type WorksheetOutcome = z.infer<typeof worksheetOutcomeSchema>;
