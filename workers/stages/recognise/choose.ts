import type { Comparison } from '../../../core/tasks/reference/compare.ts';
import type { Reading } from '../../../core/tasks/reference/task.ts';
import type { Binding } from './binding.ts';
import type { Candidate } from './candidate.ts';

/** The kinds of evidence for a reading, strongest first, each with the basis that it gives a binding. */
export const signs = {
  /** The first pass is right, so the fault of the whole sequence is certain. */
  'spoils-right-sums': 'near',
  right: 'agrees',
  'mostly-right': 'near',
  'right-as-far-as-it-reaches': 'near',
  'right-on-constants': 'near',
  'sums-as-named': 'near',
  named: 'name',
  sums: 'behaviour',
  shaped: 'behaviour',
} as const satisfies Record<string, Binding['basis']>;
export type Sign = keyof typeof signs;

/** The guess that some launches are meant for a task, with their buffers read in one way. */
export interface Hypothesis {
  candidate: Candidate;
  reading: Reading;
  sign: Sign;
  comparison?: Comparison;
  /** The kernel is wrong, but constant input hides its fault. */
  hidden: boolean;
}

const strengthOf = ({ sign }: Hypothesis): number => -Object.keys(signs).indexOf(sign);
const launchesIn = ({ candidate }: Hypothesis): number => candidate.sequence.launches.length;

/** The one rule of recognition: the strongest sign wins, and of equal ones that which accounts for more launches. */
export function choose(hypotheses: Hypothesis[]): Hypothesis | undefined {
  return hypotheses.toSorted((a, b) => strengthOf(b) - strengthOf(a) || launchesIn(b) - launchesIn(a))[0];
}
