import { z } from 'zod';
import { langSchema } from '../../core/language.ts';

/** The body of every refusal. A failed submission has the same two fields. */
export const errorSchema = z.object({ errorCode: z.string(), error: z.string() });

export const tryLaterSchema = errorSchema.describe('Nothing was done. Send it again after the seconds in Retry-After.');

export const doneSchema = z.object({});

export const nameSchema = z
  .string()
  .trim()
  .min(1)
  .max(200)
  .refine((text) => !/[\p{Cc}\p{Cs}]/u.test(text), 'must have no control characters');

export const reasonSchema = z.string().trim().min(1).max(2000);

const largestInteger = 2 ** 31 - 1;
export const integerSchema = z.number().int().min(0).max(largestInteger);
/** An integer in a path or a query. */
export const numeralSchema = z.coerce.number().int().min(0).max(largestInteger);
/** A boolean that may come from a form's field. */
export const flagSchema = z.union([z.boolean(), z.stringbool()]);

export const courseParams = z.object({ course: numeralSchema });
export const assignmentParams = z.object({ slug: nameSchema });
export const submissionParams = z.object({ id: z.string() });

export const langQuerySchema = z.object({
  lang: langSchema.optional().describe("The language of feedback. Default: the course's."),
});

export const roleSchema = z.enum(['instructor', 'assistant', 'student']);
export type Role = z.infer<typeof roleSchema>;

export const personSchema = z.object({
  id: z.number().describe('The `:person` of a path.'),
  login: z.string().describe('The `student` of a submission, and the name to sign in with.'),
  name: z.string().nullable(),
});
export type PersonRef = z.infer<typeof personSchema>;

export const revisionSchema = z
  .string()
  .max(100)
  .optional()
  .describe('The `revision` that you read. If it has changed since, nothing is saved: 409 `changed-meanwhile`.');
