import { z } from 'zod';
import { type Fact, type TaskId, taskIdSchema } from '../evidence/evidence.ts';

/** Names a finding by what it is and where, so that the name still fits after a rescore or a regrade. */
export const findingRefSchema = z.object({
  code: z.string().max(100),
  variant: z.string().max(100).nullable().default(null),
  task: taskIdSchema.nullable().default(null),
  file: z.string().max(4096).nullable().default(null),
  line: z.number().int().nullable().default(null),
  passage: z.string().max(4096).optional(),
});
export type FindingRef = z.infer<typeof findingRefSchema>;

export const isSameFinding = (a: FindingRef, b: FindingRef): boolean =>
  a.code === b.code &&
  a.variant === b.variant &&
  a.task === b.task &&
  a.file === b.file &&
  a.line === b.line &&
  a.passage === b.passage;

/** Tells a claim from the others in its report, in either language. */
export const passageOf = ({ page, quote }: { page?: string | number; quote?: string | number }): string =>
  `${page}: ${quote}`;

export function refOf({ code, variant, file, line, values }: Fact, task: TaskId | null): FindingRef {
  const passage = code === 'claim-mismatch' ? { passage: passageOf(values) } : {};
  return { code, variant: variant ?? null, task, file, line, ...passage };
}

export function withoutDismissed(facts: Fact[], task: TaskId | null, dismissed: readonly FindingRef[]): Fact[] {
  return facts.filter((fact) => !dismissed.some((ref) => isSameFinding(ref, refOf(fact, task))));
}

/** These say that there was nothing to judge, so scoring without them would leave a low level with no cause. */
const leftNothingToJudge = ['build-failed', 'kernel-crash', 'launch-failed'];

/** Each of these only reports what one criterion measured. */
const ownedByACriterion = ['figure-missed', 'technique', 'test-failed', 'speed'];

/** Whether a grade can be scored without this finding. Otherwise the reviewer has to set the level. */
export function isDismissable({ code, variant, passage }: FindingRef): boolean {
  if (code === 'claim-mismatch') return passage !== undefined;
  if (ownedByACriterion.includes(code)) return false;
  if (code.startsWith('report-')) return code === 'report-too-long';
  return !leftNothingToJudge.includes(code) && !(code === 'timeout' && variant === 'kernel');
}
