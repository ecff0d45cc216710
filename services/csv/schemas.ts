import { z } from 'zod';
import { flagSchema } from '../http/schemas.ts';

export const csvFormSchema = z.object({
  file: z.file(),
  encoding: z.enum(['utf-8', 'windows-1252', 'utf-16le']).default('utf-8'),
  apply: flagSchema.default(false).describe('False only previews. True is refused whole if any row has a problem.'),
  loginColumn: z.string().max(200).optional().describe('The header of the column that identifies a student.'),
});

export type CsvForm = z.infer<typeof csvFormSchema>;

export const csvPreviewSchema = z.object({
  applied: z.boolean(),
  headers: z.array(z.string()),
  columns: z.record(z.string(), z.string()).describe('The header that each field was taken from.'),
  problems: z.array(z.object({ line: z.number(), message: z.string() })),
  skipped: z.array(z.object({ line: z.number(), message: z.string() })).describe('Rows that are about no student.'),
});
