// The correct programs that every mutant and rewrite starts from.
//
// The operators find their sites in the text, so a new program must keep to the layout of the others:
// - Its file name starts with its task.
// - It has one kernel, whose signature is on one line, and one launch, which is in `main`.
// - A line holds one statement, every body has braces, and a level of indentation is two spaces.
// - No size is a multiple of the block, no two sizes are equal, and no input value is near zero.
// - It reads the kernel's time after it checks the result, so that waiting for the time does not hide a dropped wait.
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { TaskId } from '../../../core/evidence/evidence.ts';
import { defaultRubric } from '../../../core/rubric/rubric.ts';
import { packageRoot } from '../../../workers/system/package-root.ts';

export interface Program {
  name: string;
  task: TaskId;
  source: string;
}

const folder = join(packageRoot, 'test/bench/mutants/programs');

function readProgram(file: string): Program {
  const taskIds = Object.keys(defaultRubric.tasks);
  const task = taskIds.find((id) => file.startsWith(id));
  if (!task) throw new Error(`The name of ${file} must start with one of: ${taskIds.join(', ')}.`);
  return { name: basename(file, '.cu'), task, source: readFileSync(join(folder, file), 'utf8') };
}

export function readPrograms(): Program[] {
  const files = readdirSync(folder).filter((file) => file.endsWith('.cu'));
  return files.sort().map(readProgram);
}

const makefile = `NVCC ?= nvcc
NVCCFLAGS = -O2 -std=c++17 -arch=sm_75 -lineinfo

program: main.cu
\t$(NVCC) $(NVCCFLAGS) -o $@ $<

clean:
\trm -f program

.PHONY: clean
`;

const readme = `# A CUDA exercise

Build it with \`make\` and run \`./program\`. It checks its kernel against the CPU and prints the kernel's time.

| nvcc option | Purpose |
|---|---|
| \`-O2\` | Optimises the host code. |
| \`-std=c++17\` | Sets the version of C++. |
| \`-arch=sm_75\` | Generates code for Turing, and PTX for later GPUs. |
| \`-lineinfo\` | Keeps line numbers for the profiler. |
| \`-o\` | Names the executable. |
`;

/** The files that a student would hand in. None of them tells the grader which mutant this is. */
export function submissionOf(source: string): Record<string, string> {
  return { 'main.cu': source, Makefile: makefile, 'README.md': readme };
}
