import type { Evidence } from '../../core/evidence/evidence.ts';
import type { Grade } from '../../core/grade/grade.ts';
import { defaultRubric } from '../../core/rubric/rubric.ts';
import { score } from '../../core/scoring/score.ts';

export interface KernelGrade {
  status: Grade['tasks'][number]['status'] | undefined;
  /** The findings that cost its task a level. */
  faults: Grade['findings'];
  /** Reasons to have a person look at its result. */
  doubts: Grade['notes'];
}

/** What a kernel would get if it were the only one in its repository. */
export function kernelGrade(evidence: Evidence, name: string): KernelGrade {
  const isOwn = ({ kernel }: { kernel: string }): boolean => kernel === name;
  const alone = { solutions: evidence.solutions.filter(isOwn), unaccounted: evidence.unaccounted.filter(isOwn) };
  const grade = score({ ...evidence, ...alone }, defaultRubric, [], 'en');
  return {
    status: grade.tasks.find(({ status }) => status !== 'missing')?.status,
    faults: grade.findings.filter(({ costs }) =>
      costs.some(({ rubric, criterion }) => rubric === 'code' && criterion !== 'quality'),
    ),
    doubts: grade.notes.filter(({ affects }) => affects.some(({ criterion }) => criterion === 'correctness')),
  };
}

export const faultKeys = ({ faults }: KernelGrade): string[] =>
  faults.map(({ code, variant }) => (variant ? `${code}/${variant}` : code));
