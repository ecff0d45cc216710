import type { Sandbox } from '../../../sandbox/job/sandbox.ts';
import type { Check } from '../../lane.ts';

/** compute-sanitizer numbers its releases by year, so CUDA 12.3 brings 2023.3. */
interface Release {
  year: number;
  number: number;
}

/**
 * The release of CUDA 11.8. Earlier ones know no RTX 40 or H100, and those before 2022.2.1 give wrong device
 * backtraces.
 */
const oldestUsable: Release = { year: 2022, number: 3 };

/** The release of CUDA 12.3. Earlier ones refuse a bare `--xml`, and later ones refuse `--xml yes`. */
const firstWithBareXml: Release = { year: 2023, number: 3 };

/** A version that cannot be read counts as a new one, since all the old ones can be read. */
function isOlder(version: string, than: Release): boolean {
  const match = /^(\d{4})\.(\d+)/.exec(version);
  if (!match) return false;
  const year = Number(match[1]);
  return year === than.year ? Number(match[2]) < than.number : year < than.year;
}

/** Everything between `compute-sanitizer` and the program, for a version such as `2025.3.1.0`. */
export function sanitizerOptions(version: string, check: Check, reportPath: string, mostRecords: number): string[] {
  const xml = isOlder(version, firstWithBareXml) ? ['--xml', 'yes'] : ['--xml'];
  const options = ['--tool', check, ...xml, '--save', reportPath];
  options.push('--print-limit', String(mostRecords));
  options.push('--show-backtrace', 'device');
  if (check === 'memcheck') {
    options.push('--report-api-errors', 'no');
    // Padding keeps a long overrun from landing, unnoticed, in the next buffer.
    options.push('--padding', '65536');
  }
  return options;
}

/** Why the sandbox's compute-sanitizer cannot check kernels, or null if it can. It needs no GPU. */
export async function sanitizerProblem(sandbox: Sandbox, version: string): Promise<string | null> {
  if (isOlder(version, oldestUsable)) {
    return `compute-sanitizer ${version} is too old: ${oldestUsable.year}.${oldestUsable.number} or later is needed.`;
  }
  // The tool checks its options before it prints its version. memcheck's options include those of the other tools.
  const options = sanitizerOptions(version, 'memcheck', '/tmp/report.xml', 1);
  const outcome = await sandbox.run({ command: ['compute-sanitizer', ...options, '--version'] });
  if (outcome.exitCode === 0) return null;
  const complaint = (outcome.stderr + outcome.stdout).trim().split('\n')[0];
  return `compute-sanitizer ${version} refuses the options that Warpgrade needs (${complaint}).`;
}
