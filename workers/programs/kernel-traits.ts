import { z } from 'zod';

/** What a kernel's text shows of its computation. It is read from tokens, so the kernel need not compile. */
export const kernelTraitsSchema = z.object({
  /** Arrays in global or constant memory that it only reads, and that it both reads and writes. */
  inputs: z.number(),
  updated: z.number(),
  /** A result depends on several elements of one array: by a loop, an atomic, a shuffle or several subscripts. */
  combines: z.boolean(),
  multiplies: z.boolean(),
  /** It has a second index: from the grid, from a division, from nested loops, or written out in many subscripts. */
  isPlanar: z.boolean(),
  /** It has a third index from the grid. */
  isSpatial: z.boolean(),
});
export type KernelTraits = z.infer<typeof kernelTraitsSchema>;
