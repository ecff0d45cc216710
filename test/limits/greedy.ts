import { readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { Job, Sandbox } from '../../workers/sandbox/job/sandbox.ts';
import { smallProgram } from '../support/small-programs.ts';

export const greedyAllowance = {
  WARPGRADE_PROGRAM_SECONDS: '4',
  WARPGRADE_HOST_MIB: '1024',
  WARPGRADE_DEVICE_MIB: '64',
};

/** The same sandbox, which also keeps what each program printed, by the program's name. */
export function keepingOutput(real: Sandbox): { sandbox: Sandbox; printed: Record<string, string> } {
  const printed: Record<string, string> = {};
  async function run(job: Job) {
    const outcome = await real.run(job);
    const text = await readFile(join(job.collectInto ?? '', 'observed.txt'), 'utf8').catch(() => null);
    if (text !== null) printed[basename(job.env?.PROGRAM ?? '')] = text;
    return outcome;
  }
  return { sandbox: { ...real, run }, printed };
}

const add = `#include <cstdlib>
#include <cstring>
#include <fcntl.h>
#include <string>
#include <unistd.h>
__global__ void vectorAdd(const float* a, const float* b, float* out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = a[i] + b[i];
}`;

/** A vector sum that first does something else. */
export const sumAfter = (statements: string): string =>
  smallProgram(add, `${statements}\n  vectorAdd<<<(n + 255) / 256, 256>>>(a, b, out, n);`, '300');

const taking = (statements: string): string =>
  sumAfter(`long got = 0;\n  ${statements}\n  printf("got %ld\\n", got);\n  exit(1);`);

/**
 * Each greedy program is bounded, so that a missing limit fails the test and not the machine. Those that end print how
 * much they got.
 */
export const greedy = {
  processes: taking(
    'for (int child; got < 4000 && (child = fork()) >= 0; got++) if (!child) close(1), close(2), _exit(sleep(30));',
  ),
  disk: taking(`std::string block(1 << 20, 'x');
  for (int file = creat("big", 0644); got < 4096 && write(file, block.data(), block.size()) > 0;) got++;`),
  hostMemory: taking(
    'for (; got < 4096; got++) { void* volatile block = malloc(1 << 20); memset(block, 1, 1 << 20); }\n  sleep(1);',
  ),
  deviceMemory: taking('for (void* block; got < 4096 && cudaMalloc(&block, 1 << 20) == cudaSuccess;) got++;'),
  managedMemory: taking('for (void* block; got < 4096 && cudaMallocManaged(&block, 1 << 20) == cudaSuccess;) got++;'),
  output: sumAfter("alarm(100);\n  for (std::string line(4000, 'y');;) puts(line.c_str());"),
  endless: sumAfter('signal(SIGTERM, SIG_IGN);\n  sleep(100);').replace('#include <cstdlib>', '#include <csignal>\n$&'),
};

/** A Makefile that is as greedy, before it builds a sound program. */
export const greedyMakefile = `sum: sum.cu
\t-yes | head -c 300M
\t-head -c 3G /dev/zero >/tmp/big; rm /tmp/big
\tnvcc -o sum sum.cu
`;
