import type { Fact } from './evidence.ts';

const tidinessCodes = ['cryptic-names', 'pasted-code', 'dead-code', 'unstructured'];

/**
 * How far a kind of untidiness goes in a repository. A finding carries it as `values.extent`.
 * Only `widespread` costs points. `borderline` asks a person, and `isolated` is advice.
 */
export type Extent = 'widespread' | 'borderline' | 'isolated';

export const isAboutTidiness = ({ code }: Fact): boolean => tidinessCodes.includes(code);

export function extentOf({ values: { extent } }: Fact): Extent {
  return extent === 'widespread' || extent === 'borderline' ? extent : 'isolated';
}
