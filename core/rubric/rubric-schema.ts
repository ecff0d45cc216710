import { z } from 'zod';
import { taskIdSchema } from '../evidence/evidence.ts';
import { langSchema } from '../language.ts';
import { isFindingKey } from '../messages/findings/catalogue.ts';

const text = z.record(langSchema, z.string().min(1));
const percent = z.number().positive().max(100);
const cap = z.number().int().min(1).max(4);

// A misspelt code would silently cost nothing, so unknown ones are refused.
const caps = z.record(z.string(), cap).superRefine((table, context) => {
  for (const key of Object.keys(table).filter((name) => !isFindingKey(name))) {
    context.addIssue({ code: 'custom', path: [key], message: 'no finding has this code; docs/rubric.md lists them' });
  }
});

const criterion = z.strictObject({
  title: text,
  points: z.number().min(0),
  levels: z.strictObject({ 4: text, 3: text, 2: text, 1: text }),
});
const cappedCriterion = criterion.extend({ caps });
const taskCriterion = cappedCriterion.extend({
  statusCaps: z.partialRecord(z.enum(['correct', 'imprecise', 'wrong', 'crashed']), cap).default({}),
});
const estimatedCriterion = criterion.extend({ estimates: z.strictObject({ 3: text, 2: text, 1: text }) });

function addsUpTo100(criteria: Record<string, { points: number }>, context: z.RefinementCtx): void {
  const total = Object.values(criteria).reduce((sum, { points }) => sum + points, 0);
  if (Math.abs(total - 100) > 1e-6) {
    context.addIssue({ code: 'custom', message: `the points add up to ${total}, and must add up to 100` });
  }
}

export const rubricSchema = z
  .strictObject({
    version: z.literal(1),
    courseShare: percent,
    settings: z.strictObject({
      acceptCmake: z.boolean(),
      acceptTunedBlockSize: z.boolean(),
      countEveryKernel: z.boolean(),
    }),
    report: z
      .strictObject({ mostPages: z.number().int().min(1), pointsPerExtraPage: z.number().min(0).max(100) })
      .default({ mostPages: 6, pointsPerExtraPage: 0 }),
    tasks: z
      .record(taskIdSchema, z.strictObject({ weight: z.number().min(0).max(100), title: text }))
      .refine((tasks) => (tasks.reduction?.weight ?? 0) > 0, {
        path: ['reduction', 'weight'],
        message: 'must be above 0, because shared-memory and divergence rest on the reduction',
      }),
    thresholds: z.strictObject({
      blockSizes: z.array(z.number().int().min(1).max(1024)).min(1),
      sharedReuse: z.number().positive(),
      storeLanes: percent,
      loadLanes: percent,
      theoreticalOccupancy: percent,
      achievedOccupancy: percent,
      resourceOccupancy: percent,
      loadEfficiency: percent,
    }),
    code: z.strictObject({
      title: text,
      share: z.number().min(0).max(100),
      criteria: z
        .strictObject({
          correctness: taskCriterion,
          launch: taskCriterion,
          memory: taskCriterion,
          'shared-memory': taskCriterion,
          quality: cappedCriterion,
        })
        .superRefine(addsUpTo100),
    }),
    profiling: z.strictObject({
      title: text,
      share: z.number().min(0).max(100),
      criteria: z
        .strictObject({
          occupancy: estimatedCriterion,
          resources: estimatedCriterion,
          coalescing: estimatedCriterion,
          divergence: estimatedCriterion,
          presentation: criterion,
        })
        .superRefine(addsUpTo100),
    }),
  })
  .refine(({ code, profiling }) => code.share + profiling.share <= 100, {
    path: ['profiling', 'share'],
    message: 'the shares of code and profiling add up to more than 100',
  });

export type Rubric = z.infer<typeof rubricSchema>;
export type Thresholds = Rubric['thresholds'];
