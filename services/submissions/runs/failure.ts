import { z } from 'zod';
import { checkoutCodes } from '../../../core/messages/service/checkout.ts';

const checkoutProblemSchema = z.object({
  code: z.enum(checkoutCodes),
  values: z.record(z.string(), z.union([z.string(), z.number()])),
});

/** Why a run has no grade: something about the repository, or a fault of ours or of the assignment's pack. */
export const failureSchema = z.union([
  checkoutProblemSchema,
  z.object({ code: z.literal('grader-fault'), detail: z.string(), isInPack: z.boolean().optional() }),
]);
export type Failure = z.infer<typeof failureSchema>;

/** Whether a run failed for something in the submitted URL or repository, and not for a fault of ours. */
export const isStudentsToFix = (failure: Pick<Failure, 'code'> | null): boolean =>
  failure !== null && failure.code !== 'grader-fault' && failure.code !== 'credential-refused';
