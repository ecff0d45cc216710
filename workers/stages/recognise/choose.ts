import type { Comparison } from '../../../core/tasks/reference/compare.ts';
import type { Reading } from '../../../core/tasks/reference/task.ts';
import type { Binding } from './binding.ts';
import type { Candidate } from './candidate.ts';

/** What can speak for a reading, strongest first, and how far each lets a verdict go. */
export const signs = {
  /** Its first pass is right, so the fault in the whole is certain. */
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

/** That some launches are an attempt at a task, read in one way. */
export interface Hypothesis {
  candidate: Candidate;
  reading: Reading;
  sign: Sign;
  comparison?: Comparison;
  /** It is right on constant input. */
  hidden: boolean;
}

const strengthOf = ({ sign }: Hypothesis): number => -Object.keys(signs).indexOf(sign);
const launchesIn = ({ candidate }: Hypothesis): number => candidate.sequence.launches.length;

/** The one rule of recognition: the strongest sign wins, and of equal ones that which accounts for more launches. */
export function choose(hypotheses: Hypothesis[]): Hypothesis | undefined {
  return hypotheses.toSorted((a, b) => strengthOf(b) - strengthOf(a) || launchesIn(b) - launchesIn(a))[0];
}
