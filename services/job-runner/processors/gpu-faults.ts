import type { Evidence, Fact } from '../../../core/evidence/evidence.ts';

const faultCodes = ['kernel-crash', 'launch-failed', 'host-crash', 'timeout', 'memory-limit'];
const failedTools = ['profiler-failed', 'sanitizer'];

const isFault = ({ code, variant = '' }: Fact): boolean =>
  faultCodes.includes(code) || (code === 'not-measured' && failedTools.includes(variant));

/** Whether a faulty GPU could have produced this evidence from correct code. */
export function mayShowGpuFault({ facts, doubts, solutions, unaccounted }: Evidence): boolean {
  const everyFact = [
    ...facts,
    ...[...doubts, ...solutions.flatMap((each) => each.doubts)].map(({ why }) => why),
    ...solutions.flatMap((each) => [...each.facts, ...(each.notMeasured ? [each.notMeasured] : [])]),
  ];
  const fails = solutions.some(({ status }) => status === 'crashed' || status === 'wrong');
  return fails || unaccounted.length > 0 || everyFact.some(isFault);
}
