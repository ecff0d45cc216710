import type { Fact, Solution } from './evidence.ts';

const stopsKernel = ({ code, variant }: Fact): boolean =>
  code === 'kernel-crash' || code === 'launch-failed' || (code === 'timeout' && variant === 'kernel');

/**
 * A solution's status, which follows from its findings and from nothing else. Each of those carries a witness, so no
 * status below `correct` is given without proof. `hasRun` is false for a kernel that its program never got to launch.
 */
export function statusOf(facts: readonly Fact[], hasRun = true): Solution['status'] {
  if (!hasRun || facts.some(stopsKernel)) return 'crashed';
  if (facts.some(({ code }) => code === 'wrong-result')) return 'wrong';
  return facts.some(({ code }) => code === 'imprecise-result') ? 'imprecise' : 'correct';
}
