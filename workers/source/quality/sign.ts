import type { Fact } from '../../../core/evidence/evidence.ts';

/** Untidiness of one kind in one file. */
export interface Sign {
  /** False where a reasonable reader could still call the file tidy. */
  isClear: boolean;
  fact: Fact;
}

export const percentOf = (part: number, whole: number): number => Math.round((100 * part) / whole);

const mostNamesListed = 8;

/** The first few names, as code. */
export function listNames(names: string[]): string {
  const listed = names.slice(0, mostNamesListed).map((name) => `\`${name}\``);
  return [...listed, ...(names.length > mostNamesListed ? ['…'] : [])].join(', ');
}
