import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { smallProgram } from '../../support/small-programs.ts';

const kernel = `#include <csignal>
#include <thread>
#include <unistd.h>
__global__ void vectorAdd(const float* a, const float* b, float* out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = a[i] + b[i];
}`;
const launch = 'vectorAdd<<<(n + 255) / 256, 256>>>(a, b, out, n);';
const spin = 'for (volatile int forEver = 1; forEver;) {}';

/** Each of these programs holds a context and device memory, and ignores SIGTERM. */
const statements = {
  'loops-after-its-kernel': `${launch}\n  ${spin}`,
  'loops-on-four-threads': `for (int i = 0; i < 3; i++) std::thread([] { ${spin} }).detach();\n  ${spin}\n  ${launch}`,
  sleeps: `while (sleep(1000) < 2000) {}\n  ${launch}`,
  'waits-for-a-key': `while (getchar() != 'q') {}\n  ${launch}`,
};

/** Writes four repositories whose programs never end, and returns their folders. */
export async function writeNeverEnding(into: string): Promise<string[]> {
  for (const [name, body] of Object.entries(statements)) {
    await mkdir(join(into, name));
    await writeFile(join(into, name, 'sum.cu'), smallProgram(kernel, `signal(SIGTERM, SIG_IGN);\n  ${body}`));
  }
  return Object.keys(statements).map((name) => join(into, name));
}
