import { fold } from '../text/folding.ts';
import { profilerWords } from '../vocabulary/profiler-output.ts';

/** A row as a profiler prints it, with a metric's own name or a column of units. A student's table has neither. */
export function isPastedRow(text: string): boolean {
  if (!profilerWords.row.test(fold(text))) return false;
  return profilerWords.metricNameAndValue.test(text) || profilerWords.unitAndValue.test(text);
}
