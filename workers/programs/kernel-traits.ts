import { z } from 'zod';

/** What a kernel's text shows of its computation. Traits are read from tokens, so the kernel need not compile. */
export const kernelTraitsSchema = z.object({
  /** How many arrays in global or constant memory the kernel only reads, and how many it both reads and writes. */
  inputs: z.number(),
  updated: z.number(),
  /** A result depends on several elements of one array: by a loop, an atomic, a shuffle or several subscripts. */
  combines: z.boolean(),
  multiplies: z.boolean(),
  /** The kernel has a second index: from the grid, a division, nested loops, or written out in many subscripts. */
  isPlanar: z.boolean(),
  /** The kernel has a third index from the grid. */
  isSpatial: z.boolean(),
});
export type KernelTraits = z.infer<typeof kernelTraitsSchema>;
