// Students paste or capture what a profiler printed. Its figures count, but its words are not the student's analysis.
import { anyOf, fold } from './text.ts';

/** Words that only a profiler writes this way. */
export const profilerRow = anyOf(
  '\\w__\\w',
  'block limit',
  '(theoretical|achieved) (occupancy|active)',
  'registers per thread',
  '(gld|gst|branch) efficiency',
);

const metricNameAndValue = /\w_\w.*\d%?$/;
/** The quotation of a table's figure has a dot before the value. */
const unitAndValue = / (%|block|warp|\w+\/\w+)( ·)? [\d.,]+$/;

/** A row as a profiler prints it, with a metric's own name or a column of units. A student's table has neither. */
export function isPastedRow(text: string): boolean {
  return profilerRow.test(fold(text)) && (metricNameAndValue.test(text) || unitAndValue.test(text));
}

/** ncu's progress line, whose percentages measure nothing. */
export const isProgressLine = (text: string): boolean => text.startsWith('==PROF==');
