import type { FindKernels } from '../terms/kernels.ts';
import { labelsIn, metricInUnit, metricOf, valuesAs } from '../terms/labels.ts';
import { soleQuantity, withUnitNamedIn } from '../terms/quantities.ts';
import { fold } from '../text/folding.ts';
import { without } from '../text/patterns.ts';
import { blanked } from '../text/spans.ts';
import { tableWords } from '../vocabulary/headings.ts';
import type { Metric } from '../vocabulary/metrics.ts';
import { occupancyHeadings } from '../vocabulary/occupancy.ts';
import { topicWords } from '../vocabulary/topics.ts';
import type { Entry } from './table-entries.ts';

/** A cell of a table, with the metric that it is a value of. */
export interface TableFigure extends Entry {
  metric: Metric;
  values: number[];
  /** The cell's column holds one metric, and its row one kernel or configuration. False means the reverse. */
  byColumn: boolean;
}

/** Which occupancy a folded heading means, where it has a word of its own for "theoretical" or "achieved". */
function occupancyHeadedBy(heading: string, about: string): Metric | undefined {
  const { occupancy } = topicWords;
  const words = occupancyHeadings;
  const qualifier = heading.replace(occupancy, '').trim();
  // With no word for occupancy, the heading has to be under that topic, or over percentages with no other topic.
  const isUnderTopic = occupancy.test(about) || (about.includes('%') && !words.otherTopic.test(about));
  const isOfOccupancy = occupancy.test(heading) || (isUnderTopic && !words.limit.test(qualifier));
  if (!isOfOccupancy || words.otherFigure.test(qualifier)) return undefined;
  if (words.theoretical.test(qualifier)) return metricOf('theoretical-occupancy');
  return words.achieved.test(qualifier) ? metricOf('achieved-occupancy') : undefined;
}

function metricHeadedBy(heading: string, about: string, findKernels: FindKernels): Metric | undefined {
  const occupancy = occupancyHeadedBy(fold(heading), about);
  if (occupancy) return occupancy;
  const text = fold(heading).replace(/ ?[([].*/, (rest) => (tableWords.qualifierInBrackets.test(rest) ? rest : ''));
  const labels = labelsIn(text);
  const label = labels.find(({ metric }) => metric.kind !== 'occupancy') ?? labels[0];
  if (!label) return undefined;
  if (label.vague && label.metric.kind === 'load-efficiency' && !tableWords.aboutLoads.test(about)) return undefined;

  // A general word names a metric only by itself: "Shared loads" is not an amount of shared memory.
  const occupancyLabels = labels.filter(({ metric }) => metric.kind === 'occupancy');
  const otherWords = blanked(text, [label, ...occupancyLabels, ...findKernels(text)]).replaceAll('_', ' ');
  const saysMore = /[a-z]{3}/.test(without(tableWords.filler, otherWords));
  return label.metric.general && saysMore ? undefined : label.metric;
}

/** The figure in a cell, if its row or its column names a metric. `about` is the table's text and context, folded. */
export function figureInCell(entry: Entry, about: string, findKernels: FindKernels): TableFigure | null {
  const { cell, row, rowLabel, heading } = entry;
  const written = soleQuantity(fold(cell.text));
  if (!written) return null;
  const ofRow = metricHeadedBy(rowLabel, about, findKernels);
  const ofColumn = metricHeadedBy(heading, about, findKernels);
  const rowNamesMetric = ofRow !== undefined && ofRow.kind !== 'occupancy' && rowLabel === row[0]?.text;
  const byColumn = ofColumn !== undefined && !rowNamesMetric;
  const labelled = byColumn ? ofColumn : ofRow;
  const label = fold(byColumn ? heading : rowLabel);
  if (!labelled?.kind) return null;

  if (!byColumn && tableWords.target.test(fold(heading))) return null;
  // The ideal occupancy is the theoretical one. Any other ideal figure is only a target.
  const isIdealOccupancy =
    labelled.kind === 'theoretical-occupancy' && tableWords.ideal.test(byColumn ? heading : rowLabel);
  if (tableWords.notTheFigure.test(label) && !isIdealOccupancy) return null;

  const lacksUnit = written.unit === null && labelled.measure !== 'count';
  const quantity = lacksUnit ? withUnitNamedIn(label, written) : written;
  // Beside a general word such as "Coalescing", a single digit is a rating or a rank.
  const isBareDigit = quantity.unit === null && /^[2-9]$/.test(cell.text);
  if (labelled.general && labelled.measure === 'percent' && isBareDigit) return null;

  const metric = metricInUnit(labelled, quantity);
  const values = valuesAs(metric, quantity);
  return values && { ...entry, metric, values, byColumn };
}
