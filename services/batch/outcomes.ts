import { createHash } from 'node:crypto';
import { mkdir, rename, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { gradeSchema } from '../../core/grade/grade.ts';
import { readIfThere } from '../../workers/system/scratch.ts';
import type { Sender } from '../class-uploads/layouts/class-hand-in.ts';

const outcomeSchema = z.object({
  grade: gradeSchema.nullable(),
  /** Why there is no grade. */
  cause: z.string().nullable(),
  /** The cause is not the student's, so the next run tries again. */
  isOurFault: z.boolean(),
  /** What was left out of the hand-in. */
  notices: z.array(z.string()),
  html: z.string(),
  text: z.string(),
});
/** How one hand-in ended, with its feedback as a page and as plain text. */
export type Outcome = z.infer<typeof outcomeSchema>;

const savedSchema = z.object({ basis: z.string(), outcome: outcomeSchema });

export const hashOf = (value: unknown): string => createHash('sha256').update(JSON.stringify(value)).digest('hex');

/** Writes a file so that an interruption leaves the old one or the new one, and never a part. */
export async function writeWhole(path: string, content: string | Buffer): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  await writeFile(`${path}.part`, content, { flush: true });
  await rename(`${path}.part`, path);
}

const folder = '.progress';
const fileOf = ({ key }: Sender): string => `${hashOf(key).slice(0, 32)}.json`;

/** `basis` is a hash of all that the outcome depends on: the student's files, the assignment and the grader. */
export const saveOutcome = (out: string, sender: Sender, basis: string, outcome: Outcome): Promise<void> =>
  writeWhole(join(out, folder, fileOf(sender)), JSON.stringify({ basis, outcome }));

/** The outcome that an earlier run saved on the same basis, if there is one. */
export async function savedOutcome(out: string, sender: Sender, basis: string): Promise<Outcome | null> {
  const bytes = await readIfThere(join(out, folder), fileOf(sender));
  const saved = bytes && savedSchema.safeParse(JSON.parse(bytes.toString())).data;
  return saved && saved.basis === basis ? saved.outcome : null;
}
