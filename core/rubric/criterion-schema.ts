import { z } from 'zod';
import { taskIdSchema } from '../evidence/evidence.ts';
import { topics } from '../evidence/report.ts';
import { langSchema } from '../language.ts';
import { isFindingKey } from '../messages/findings/catalogue.ts';

export const textSchema = z.record(langSchema, z.string().min(1).max(2000));
/** An entry's place in its list. The database does not keep the order of an object's keys. */
export const positionSchema = z.number().int().min(0);

const cap = z.number().int().min(1).max(4);

// A misspelt code would silently cost nothing, so unknown ones are refused.
const levelsByFinding = z.record(z.string(), cap).superRefine((table, context) => {
  for (const key of Object.keys(table).filter((name) => !isFindingKey(name))) {
    context.addIssue({ code: 'custom', path: [key], message: 'no finding has this code; docs/rubric.md lists them' });
  }
});

const criterion = z.strictObject({
  position: positionSchema,
  title: textSchema,
  points: z.number().min(0),
  levels: z.strictObject({ 4: textSchema, 3: textSchema, 2: textSchema, 1: textSchema }),
});
/** The tasks that a criterion is about. Default: all. */
const tasks = z.array(taskIdSchema).min(1).optional();

const cappedCriterion = criterion.extend({
  caps: levelsByFinding,
  /** The level whose descriptor is about each finding. */
  mentions: levelsByFinding.optional(),
});

const aspectCriterion = cappedCriterion.extend({
  judges: z.enum(['correctness', 'launch', 'memory', 'shared-memory']),
  tasks,
  statusCaps: z.partialRecord(z.enum(['correct', 'imprecise', 'wrong', 'crashed']), cap).default({}),
});
/** Judges one aspect of each task's solution by its findings. */
export type AspectCriterion = z.infer<typeof aspectCriterion>;

const qualityCriterion = cappedCriterion.extend({ judges: z.literal('quality') });
export type QualityCriterion = z.infer<typeof qualityCriterion>;

export const codeCriterionSchema = z.discriminatedUnion('judges', [aspectCriterion, qualityCriterion]);
export type CodeCriterion = z.infer<typeof codeCriterionSchema>;

export const profilingCriterionSchema = z.discriminatedUnion('judges', [
  criterion.extend({
    judges: z.enum(topics),
    estimates: z.strictObject({ 3: textSchema, 2: textSchema, 1: textSchema }),
  }),
  criterion.extend({ judges: z.literal('presentation') }),
]);
export type ProfilingCriterion = z.infer<typeof profilingCriterionSchema>;

export type Criterion = CodeCriterion | ProfilingCriterion;

export const judgesAnAspect = (one: Criterion): one is AspectCriterion => 'statusCaps' in one;
