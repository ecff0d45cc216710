import { setFlagsFromString } from 'node:v8';

/** For a process that only answers requests. Embedded storage is WebAssembly too, and needs it optimised. */
export function keepRuntimeLean(): void {
  // Optimising Prisma's query compiler takes 60 MiB for good, and its results are cached anyway.
  setFlagsFromString('--liftoff-only');
  // On a host with memory to spare, V8 lets the heap grow fourfold between collections.
  setFlagsFromString('--heap-growing-percent=35');
}
