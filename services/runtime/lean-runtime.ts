import { setFlagsFromString } from 'node:v8';

/**
 * Lowers the memory use of a process that only answers requests. Do not use it with embedded storage, whose WebAssembly
 * needs the optimising compiler.
 */
export function keepRuntimeLean(): void {
  // Optimising the WebAssembly of Prisma's query compiler would cost 60 MiB, and its results are cached anyway.
  setFlagsFromString('--liftoff-only');
  // On a host with memory to spare, V8 lets the heap grow fourfold between collections.
  setFlagsFromString('--heap-growing-percent=35');
}
