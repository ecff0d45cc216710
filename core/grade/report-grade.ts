import { z } from 'zod';
import { taskIdSchema } from '../evidence/evidence.ts';
import { claimKindSchema, topics } from '../evidence/report.ts';

export const verdictSchema = z.enum(['confirmed', 'contradicted', 'not-checkable']);
export type Verdict = z.infer<typeof verdictSchema>;

const claimGradeSchema = z.object({
  kind: claimKindSchema,
  criterion: z.enum(topics),
  /** Null where the claim is not about one kernel. */
  task: taskIdSchema.nullable(),
  kernel: z.string().nullable(),
  /** The student's own words, which must be shown as text and never as markup. */
  quote: z.string(),
  page: z.number(),
  /** What is claimed, such as "Theoretical occupancy", and the figure or resource that the report gives for it. */
  title: z.string(),
  stated: z.string(),
  verdict: verdictSchema,
  /** Our figure, or the bound that applies; null where we have neither. */
  ours: z.string().nullable(),
  /** How the claim was checked, or why it could not be. */
  message: z.string(),
});
export type ClaimGrade = z.infer<typeof claimGradeSchema>;

/** One thing that a level asks for, with the passage that meets it. */
const requirementSchema = z.object({
  criterion: z.enum([...topics, 'presentation']),
  level: z.number(),
  text: z.string(),
  met: z.boolean(),
  quote: z.string().nullable(),
  page: z.number().nullable(),
});
export type RequirementGrade = z.infer<typeof requirementSchema>;

export const reportGradeSchema = z.object({
  name: z.string(),
  /** Why this file was taken. */
  why: z.string(),
  /** Null for a file that could not be read. */
  pages: z.number().nullable(),
  /** The GPUs that the report names. */
  gpus: z.array(z.string()),
  claims: z.array(claimGradeSchema),
  requirements: z.array(requirementSchema),
  /** Points of `profiling` taken off for the report's length. */
  penalty: z.number(),
});
export type ReportGrade = z.infer<typeof reportGradeSchema>;
