import { posix } from 'node:path';
import { chunk } from 'es-toolkit/array';
import { submissionRoot } from '../../../programs/built.ts';

/** One run of nvcc or of a host compiler, as the wrapper recorded it. Paths are absolute, in the sandbox. */
export interface CompilerCall {
  tool: string;
  cwd: string;
  failed: boolean;
  /** As the build file gave them, before any rewriting. */
  args: string[];
  inputs: string[];
  outputs: string[];
  log: string;
  /** Removed calls that the wrapper supplied, each with the compiler's error without it. */
  repairs: { from: string; to: string; error: string }[];
}

const maxRepairs = 16;

export function parseCall(record: string[], log: string, repairFields: string[] = []): CompilerCall {
  const [tool = '', folder = '', status, ...args] = record;
  const cwd = posix.resolve('/', folder);
  const isOutput = (i: number) => /^(-o|--output-file)$/.test(args[i - 1] ?? '');
  const isDependencyTarget = (i: number) => args[i - 1] === '-MT';
  const inputs = args.filter(
    (arg, i) => /^[^-].*\.(cu|c|cc|cpp|cxx|o|obj|a)$/is.test(arg) && !isOutput(i) && !isDependencyTarget(i),
  );
  const named = args.filter((_, i) => isOutput(i));
  const compilesOnly = args.some((arg) => /^(-c|-dc|--compile|--device-c)$/.test(arg));
  const implied = compilesOnly ? inputs.map((input) => `${posix.parse(input).name}.o`) : ['a.out'];
  const absolute = (paths: string[]) => paths.map((path) => posix.resolve(cwd, path));
  const outputs = absolute(named.length > 0 ? named : implied);
  const repairs = chunk(repairFields, 3).map(([from = '', to = '', error = '']) => ({ from, to, error }));
  return {
    tool,
    cwd,
    failed: status !== '0',
    args,
    inputs: absolute(inputs),
    outputs,
    log,
    repairs: repairs.slice(0, maxRepairs),
  };
}

/** `call` and the calls that made its inputs, however far back. */
export function withAncestors(call: CompilerCall, calls: CompilerCall[]): CompilerCall[] {
  const found = new Set([call]);
  for (const { inputs } of found) {
    for (const other of calls) if (other.outputs.some((output) => inputs.includes(output))) found.add(other);
  }
  return [...found];
}

/** A sandbox path as the repository names it (`.` for its root), or null if it lies outside. */
export function inRepository(path: string, cwd: string = submissionRoot): string | null {
  const relative = posix.relative(submissionRoot, posix.resolve(cwd, path));
  return relative === '..' || relative.startsWith('../') ? null : relative || '.';
}

export const inSandbox = (file: string): string => posix.join(submissionRoot, file);
