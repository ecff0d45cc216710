import { z } from 'zod';
import { flagSchema } from '../http/schemas.ts';

/** Given in place of a header, it says that a field is to be read from no column. */
export const noColumn = '-';

export const headerSchema = z.string().max(200).optional();

export const csvFormSchema = z.object({
  file: z.file(),
  encoding: z.enum(['utf-8', 'windows-1252', 'utf-16le']).optional().describe('Default: found from the bytes.'),
  apply: flagSchema.default(false).describe('False only previews. True is refused whole if any row has a problem.'),
  revision: z.string().max(100).optional().describe("The preview's. If the import would now do otherwise, it is 409."),
  sheet: z.string().max(200).optional().describe('The name of the sheet to read, in a workbook that has several.'),
  loginColumn: headerSchema.describe('The header of the column that identifies a student.'),
});

export type CsvForm = z.infer<typeof csvFormSchema>;

export const csvPreviewSchema = z.object({
  applied: z.boolean(),
  revision: z.string(),
  sheets: z.array(z.string()).describe("A workbook's visible sheets that are not empty."),
  sheet: z.string().nullable().describe('The one that was read.'),
  headers: z.array(z.string()),
  columns: z.record(z.string(), z.string()).describe('The header that each field was taken from.'),
  unused: z.array(z.string()).describe('The headers of the columns from which nothing is imported.'),
  problems: z.array(z.object({ line: z.number(), message: z.string() })),
  skipped: z.array(z.object({ line: z.number(), message: z.string() })).describe('Rows that are about no student.'),
});

export type CsvPreview = z.infer<typeof csvPreviewSchema>;
