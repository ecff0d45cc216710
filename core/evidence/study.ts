import { z } from 'zod';
import { dim3Schema, factSchema, taskIdSchema } from './evidence.ts';

/** Nanoseconds over repeated launches, each after a flush of the L2 cache. `low` and `high` are the quartiles. */
const timingSchema = z.object({ median: z.number(), low: z.number(), high: z.number() });
export type Timing = z.infer<typeof timingSchema>;

const sweepPointSchema = z.object({
  block: dim3Schema,
  /** The student's own block size. */
  own: z.boolean(),
  /** Null where the kernel does not give the right result with this block. */
  time: timingSchema.nullable(),
});
export type SweepPoint = z.infer<typeof sweepPointSchema>;

/** What `ptxas` makes of the kernel under `__launch_bounds__(threads, blocks)`, for one more resident block. */
const launchBoundsSchema = z.object({
  threads: z.number(),
  blocks: z.number(),
  registers: z.number(),
  spillBytes: z.number(),
  theoreticalOccupancy: z.number(),
});
export type LaunchBounds = z.infer<typeof launchBoundsSchema>;

const kernelStudySchema = z.object({
  task: taskIdSchema,
  kernel: z.string(),
  /** Null where registers are not the limit, so that `__launch_bounds__` would change nothing. */
  launchBounds: launchBoundsSchema.nullable(),
  timed: z
    .object({
      /** The size of the problem that was timed, such as `n=16777216`. */
      size: z.string(),
      sweep: z.array(sweepPointSchema),
      own: timingSchema,
      /** Our kernel for the task, on a problem of that size and type; null where we have none like it. */
      tuned: timingSchema.nullable(),
      /** The task's own arithmetic, and the bytes that it has to read and write once: their ratio is its intensity. */
      flops: z.number(),
      bytes: z.number(),
      precision: z.enum(['single', 'double']),
    })
    .nullable(),
  /** Why `timed` is null. */
  notTimed: factSchema.nullable(),
});
export type KernelStudy = z.infer<typeof kernelStudySchema>;

/** Measurements that teach and never count towards a grade. */
export const studySchema = z.object({
  version: z.literal(1),
  device: z.object({ name: z.string(), architecture: z.string() }),
  /** The peaks measured on this device, in GB/s and GFLOP/s. Null on the cpu lane. */
  roofline: z.object({ bandwidth: z.number(), single: z.number(), double: z.number() }).nullable(),
  kernels: z.array(kernelStudySchema),
  /** Whether `profileFile` was written. */
  hasProfile: z.boolean(),
});
export type Study = z.infer<typeof studySchema>;

/** A full profile of the graded kernels, for Nsight Compute. */
export const profileFile = 'profile.ncu-rep';
