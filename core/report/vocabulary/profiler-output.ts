// Students paste or capture what a profiler printed. Its figures count, but its words are not the student's analysis.

import { anyOf } from '../text/patterns.ts';

export const profilerWords = {
  /** Words that only a profiler writes this way. */
  row: anyOf(
    '\\w__\\w',
    'block limit',
    '(theoretical|achieved) (occupancy|active)',
    'registers per thread',
    '(gld|gst|branch) efficiency',
  ),
  /** A row that starts with the full name of one of ncu's metrics. */
  fullMetricName: /^[a-z\d]+__[a-z]/,
  metricNameAndValue: /\w_\w.*\d%?$/,
  /** The dot is there when the row is quoted from a table. */
  unitAndValue: / (%|block|warp|\w+\/\w+)( ·)? [\d.,]+$/,
  /** How ncu gives a launch's grid and block. */
  launchShapes: /\((\d+), ?(\d+), ?(\d+)\) ?x ?\((\d+), ?(\d+), ?(\d+)\)/,
  endOfLaunchLine: /CC \d+\.\d$/,
  sectionTitle: /^(section:|metric name)/,
  advice: /^(opt|inf|wrn)\b|this kernel('s| grid| has| exhibits| is not)/,
  /** ncu's progress line, whose percentages measure nothing. The text is not folded. */
  progressLine: /^==PROF==/,
  loads: /load|\bld\b|_ld|gld|read|carga|lectura/i,
  stores: /store|escritura|write|_st\b/i,
  staticMemory: /static|estatic/i,
};
