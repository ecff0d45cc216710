import { z } from 'zod';
import { factSchema, occupancyLimiters } from './evidence.ts';

/** The criteria that a report's words can be about; `presentation` rests on its make-up. */
export const topics = ['occupancy', 'resources', 'coalescing', 'divergence'] as const;
export type Topic = (typeof topics)[number];

/** All that a criterion can judge in a report. */
export const reportAspects = [...topics, 'presentation'] as const;
export type ReportAspect = (typeof reportAspects)[number];

/** What a claim can be about, and the criterion that it counts towards. */
export const claimTopics = {
  'theoretical-occupancy': 'occupancy',
  'achieved-occupancy': 'occupancy',
  /** An occupancy that does not say which of the two it is. */
  occupancy: 'occupancy',
  'block-size': 'occupancy',
  registers: 'resources',
  'shared-memory': 'resources',
  'block-limit': 'resources',
  limiter: 'resources',
  'not-limiter': 'resources',
  'most-threads-per-block': 'resources',
  'most-threads-per-sm': 'resources',
  'load-efficiency': 'coalescing',
  'store-efficiency': 'coalescing',
  'sectors-per-request': 'coalescing',
  bandwidth: 'coalescing',
  'dram-bandwidth': 'coalescing',
  /** A percentage of the card's peak. */
  'memory-throughput': 'coalescing',
  'peak-bandwidth': 'coalescing',
  coalesced: 'coalescing',
  calculation: 'coalescing',
  'active-lanes': 'divergence',
  'lanes-per-store': 'divergence',
  'branch-efficiency': 'divergence',
  'warp-efficiency': 'divergence',
  'divergent-branches': 'divergence',
  'divergence-cost': 'divergence',
  'divergence-free': 'divergence',
} as const satisfies Record<string, Topic>;
export type ClaimKind = keyof typeof claimTopics;
export const claimKindSchema = z.enum(Object.keys(claimTopics) as ClaimKind[]);

export const resources = [...occupancyLimiters, 'grid'] as const;
export type Resource = (typeof resources)[number];

const quotationSchema = z.object({ quote: z.string(), page: z.number().int() });
export type Quotation = z.infer<typeof quotationSchema>;

/** Something that a report says and that the measurements can confirm or contradict. */
const claimSchema = quotationSchema.extend({
  kind: claimKindSchema,
  topic: z.enum(topics),
  /** The figure as it is written. Empty for a claim in words. */
  written: z.string(),
  /** What the figure may mean, in per cent, bytes, GB/s or a count. `1.024` has two possible values. */
  values: z.array(z.number()),
  /** For `limiter`, `not-limiter` and `block-limit`. */
  resource: z.enum(resources).nullable(),
  /** For `calculation`: what its left side comes to. */
  results: z.array(z.number()),
  /** The kernels that the claim may be about. Empty where the report does not say. */
  kernels: z.array(z.string()),
  /** The other kernels in the sentence, since the claim may have been tied to the wrong one. */
  neighbours: z.array(z.string()).default([]),
  /** The claim is about another version of the code, a general case, or a kernel that we did not measure. */
  aside: z.boolean(),
  /** The writer supposes the figure, or cites it from elsewhere. Older stored reports lack this field. */
  imagined: z.boolean().default(false),
  /** The block size and the number of blocks that the claim is stated for. */
  threads: z.number().nullable(),
  blocks: z.number().nullable(),
  from: z.enum(['text', 'table', 'picture']),
  /** OCR was unsure of the figure, or its wording is loose, so the claim is never contradicted. */
  unsure: z.boolean(),
  /** No wording says what the figure is, so the claim is dropped unless the measurements confirm it. */
  guessed: z.boolean().default(false),
});
export type Claim = z.infer<typeof claimSchema>;

const statementKinds = [
  ...topics,
  'calculator',
  'thread-proposal',
  'launch-bounds',
  'launch-bounds-proposal',
  'access-pattern',
  'alignment',
  'coalescing-proposal',
  'derivation',
  'wasted-traffic',
  'bandwidth-effect',
  'divergence-remedy',
  'divergence-count',
  'divergence-unmeasured',
  'mixed-limits',
  'default-size',
  'other-size',
  'timeline',
  'measured-time',
  'conclusion',
] as const;
export type StatementKind = (typeof statementKinds)[number];

/** A passage that mentions a topic, explains something or proposes something. */
const statementSchema = quotationSchema.extend({ kind: z.enum(statementKinds) });
export type Statement = z.infer<typeof statementSchema>;

const reportSourceSchema = z.object({
  /** An upload's file name, or a path in the repository. */
  name: z.string(),
  why: z.enum(['uploaded', 'only-one', 'by-name', 'by-content']),
  /** The repository's other PDFs. */
  passedOver: z.array(z.string()),
});
export type ReportSource = z.infer<typeof reportSourceSchema>;

/** A GPU that the report names. */
const namedGpuSchema = quotationSchema.extend({
  name: z.string(),
  architecture: z.string(),
  /** The fewest and the most SMs among the cards sold under that name; null where only the architecture is given. */
  multiprocessors: z.tuple([z.number(), z.number()]).nullable(),
  /** The peak bandwidth of the fastest such card, in GB/s. */
  bandwidth: z.number().nullable(),
});
export type NamedGpu = z.infer<typeof namedGpuSchema>;

/** A kernel compiled again, for an architecture that the report names. */
const recompiledSchema = z.object({ architecture: z.string(), kernel: z.string(), registers: z.number() });
export type Recompiled = z.infer<typeof recompiledSchema>;

/** What a report is made of besides its text. */
const makeUpSchema = z.object({
  /** Pictures with profiler figures that could be read. */
  captures: z.number(),
  /** Other pictures and drawn charts. */
  graphics: z.number(),
  /** The pages of pictures that hold text which could not be read. */
  illegible: z.array(z.number()),
  /** Tables that set several kernels or configurations side by side. */
  comparisons: z.number(),
  /** Rows of profiler output pasted as text. */
  pastedRows: z.number(),
});
export type MakeUp = z.infer<typeof makeUpSchema>;

/** What was read from a PDF. Like evidence, it holds no verdicts and no levels: `score` checks the claims. */
export const reportSchema = z.object({
  version: z.literal(1),
  source: reportSourceSchema,
  /** Null for a file that could not be read; `facts` then holds `report-unreadable`. */
  pages: z.number().int().nullable(),
  facts: z.array(factSchema),
  gpus: z.array(namedGpuSchema),
  claims: z.array(claimSchema),
  statements: z.array(statementSchema),
  makeUp: makeUpSchema,
  recompiled: z.array(recompiledSchema),
});
export type Report = z.infer<typeof reportSchema>;

/** `overdue` means that there is no report and its deadline has passed, and null that there is none yet. */
export type HandedInReport = Report | 'overdue' | null;
