import type { Claim } from '../evidence/report.ts';
import { isValue, type Table } from './blocks.ts';
import { type Context, draftClaim, otherVersion } from './draft.ts';
import { type FindKernels, kernelsOf } from './kernel-names.ts';
import { limiterHeading, resourcesIn } from './limiter-claims.ts';
import { reportLimits } from './limits.ts';
import { type Cell, textOf } from './lines.ts';
import { labelsIn, type Metric, metricInUnit, valuesAs } from './metrics.ts';
import { type Quantity, soleQuantity, unitNamedIn } from './numbers.ts';
import { occupancyHeadedBy } from './occupancy-headings.ts';
import { around, overlapAcross } from './page.ts';
import { anyOf, blanked, excerpt, fold } from './text.ts';

/** One cell with the words that say what it is. */
interface Entry {
  cell: Cell;
  row: Cell[];
  rowLabel: string;
  heading: string;
  /** The last line of the table that named a kernel by itself. */
  group: string;
}

const handedIn = anyOf('entregad|final|actual|submitted|handed in|current|tiled|mosaico');
const notTheFigure = anyOf(
  'diferencia|difference|\\bgap\\b|brecha|delta|mejora|improve|ratio\\b(?<!\\.ratio)|cociente|expected|esperad|estima|ideal|optim[ao]|propuest|propos|sugerid|suggest|recom+end|utiliza[ct]ion|del pico|of peak(?!.sustained)',
);

/** A column of what ought to come out. */
export const yardstickHeading =
  /^(valor(es)? )?(target|goal|objetivo|meta|typical|tipico|expected|esperad|referenc|recom+end|threshold|umbral)/;

/** A header's cells, gathered into one stack for each column. A cell that spans several columns is in them all. */
function stacksOf(header: Cell[][]): Cell[][] {
  const cells = header.flat();
  const spans = (cell: Cell) =>
    header.some((line) => line.filter((other) => overlapAcross(other, cell) > 0).length > 1);
  const stacks: Cell[][] = [];
  for (const cell of cells.filter((each) => !spans(each))) {
    const stack = stacks.find((each) => each.some((other) => overlapAcross(other, cell) > 0));
    if (stack) stack.push(cell);
    else stacks.push([cell]);
  }
  return stacks
    .sort((a, b) => around(a).left - around(b).left)
    .map((stack) =>
      cells.filter((cell) => stack.includes(cell) || (spans(cell) && overlapAcross(cell, around(stack)) > 0)),
    );
}

/** Counting comes first, because a number set flush right may lie far from a heading that is set flush left. */
function headingOver(cell: Cell, row: Cell[], stacks: Cell[][]): string {
  const lacksCorner =
    stacks.length === row.length - 1 && !stacks[0]?.some((each) => overlapAcross(each, row[0] ?? cell) > 0);
  if (stacks.length === row.length || lacksCorner) return textOf(stacks[row.indexOf(cell) - Number(lacksCorner)] ?? []);
  // Headings of one word each may stand so close that they were taken for one cell.
  const words = stacks.every((stack) => stack.length === 1) ? textOf(stacks.flat()).split(' ') : [];
  if (words.length === row.length) return words[row.indexOf(cell)] ?? '';
  const over = stacks.filter((stack) => overlapAcross(stack.at(-1) ?? cell, cell) > 0);
  return over.length === 1 ? textOf(over[0] ?? []) : '';
}

/** The words to the left of a value. Nsight Compute sets two pairs of a label and a value in each row. */
function labelBefore(cell: Cell, row: Cell[]): string {
  const before = row.slice(0, row.indexOf(cell));
  const end = before.findLastIndex((each) => !isValue(each)) + 1;
  return textOf(before.slice(before.slice(0, end).findLastIndex(isValue) + 1, end));
}

function entriesOf({ rows }: Table, findKernels: FindKernels): Entry[] {
  const heads = (row: Cell[]) =>
    row.slice(1).filter(({ text }) => labelsIn(fold(text)).length + findKernels(fold(text)).length > 0).length;
  const entries: Entry[] = [];
  let [header, group, inBody]: [Cell[][], string, boolean] = [[], '', false];
  for (const row of rows) {
    const text = fold(textOf(row));
    const isLimiterRow = limiterHeading.test(fold(row[0]?.text ?? '')) && resourcesIn(text).length > 0;
    const namesKernel = header.length > 0 && row.length > 1 && findKernels(fold(row[0]?.text ?? '')).length > 0;
    if (row.slice(1).some(isValue) || isLimiterRow || (namesKernel && resourcesIn(text).length > 0)) {
      inBody = true;
      const stacks = stacksOf(header);
      for (const cell of row) {
        entries.push({ cell, row, group, rowLabel: labelBefore(cell, row), heading: headingOver(cell, row, stacks) });
      }
    } else if (row.length === 1 && findKernels(text).length > 0 && (inBody || header.length === 0)) group = text;
    else if (!inBody) header = [...header.slice(-5), row];
    else if (heads(row) > 0) [header, inBody] = [[row], false];
  }
  return entries;
}

const fillers =
  /\b(kbyte|byte|kb|kib|b|gb|gbyte|s|second|block|bloque|register|thread|hilo|warp|sector|por|per|de|del|la|el|the|of|n|num|numero|number|total|avg|average|mean|medi[ao]|promedio|usad[ao]|used?|uso|usage|static|estatica|size|tamano|global|ncu|nsight|kernel|porcentaje|percent(age)?|pct|sum|ratio|launch)e?s?\b/g;

/** A general word names a metric only by itself: "Shared loads" is no amount of shared memory. */
function metricOf(words: string, about: string, findKernels: FindKernels): Metric | undefined {
  const occupancy = occupancyHeadedBy(fold(words), about);
  if (occupancy) return occupancy;
  const text = fold(words).replace(/ ?[([].*/, (rest) =>
    /^ ?\((th?eor|alc|ach|din|dyn|driver)/.test(rest) ? rest : '',
  );
  const labels = labelsIn(text);
  const label = labels.find(({ metric }) => metric.kind !== 'occupancy') ?? labels[0];
  if (!label) return undefined;
  const isOffTopic =
    label.vague && label.metric.kind === 'load-efficiency' && !/coalesc|sector|carga|load|memor/.test(about);
  const others = labels.filter((each) => each !== label && each.metric.kind === 'occupancy');
  const leftOver = blanked(text, [label, ...others, ...findKernels(text)])
    .replaceAll('_', ' ')
    .replace(fillers, '');
  return isOffTopic || (label.metric.general && /[a-z]{3}/.test(leftOver)) ? undefined : label.metric;
}

function withUnit(quantity: Quantity, words: string, metric: Metric): Quantity {
  const named = quantity.unit === null && metric.measure !== 'count' ? unitNamedIn(fold(words)) : undefined;
  if (!named) return quantity;
  return {
    ...quantity,
    unit: named.unit,
    values: quantity.plain.flatMap((value) => named.factors.map((factor) => value * factor)),
  };
}

interface Figure extends Entry {
  metric: Metric;
  values: number[];
  /** Its column holds one metric, and its row one kernel or configuration; otherwise the reverse. */
  byColumn: boolean;
}

function figureOf(entry: Entry, about: string, findKernels: FindKernels): Figure[] {
  const quantity = soleQuantity(fold(entry.cell.text));
  const [across, down] = [entry.rowLabel, entry.heading].map((words) => metricOf(words, about, findKernels));
  const byColumn =
    down !== undefined &&
    (across === undefined || across.kind === 'occupancy' || labelBefore(entry.cell, entry.row) !== entry.row[0]?.text);
  const [metric, words] = byColumn ? [down, entry.heading] : [across, entry.rowLabel];
  if (!quantity || !metric?.kind) return [];
  if (!byColumn && yardstickHeading.test(fold(entry.heading))) return [];
  // The ideal occupancy is the theoretical one. Any other ideal figure is only a yardstick.
  const isIdealOccupancy = metric.kind === 'theoretical-occupancy' && /ideal/i.test(words);
  if (notTheFigure.test(fold(words)) && !isIdealOccupancy) return [];
  const measured = withUnit(quantity, words, metric);
  // Beside a general word such as "Coalescing", a single digit is a rating or a rank.
  const isRating =
    metric.general && metric.measure === 'percent' && measured.unit === null && /^[2-9]$/.test(entry.cell.text);
  if (isRating) return [];
  const meant = metricInUnit(metric, measured);
  const values = valuesAs(meant, measured);
  return values ? [{ ...entry, metric: meant, values, byColumn }] : [];
}

/** A column of figures that we make no use of, such as times, is a comparison too. A list of names and values is not. */
function comparesOtherFigures(entries: Entry[]): boolean {
  const headings = entries.filter(({ cell }) => isValue(cell)).map(({ heading }) => fold(heading));
  const isOneQuantity = (heading: string): boolean =>
    /tiempo|time|dura|(^|\W)[mμun]s\b|speed|acelera|flop|gb\/s/.test(heading);
  return headings.some((heading, i) => isOneQuantity(heading) && headings.indexOf(heading) < i);
}

export interface TableReading {
  claims: Claim[];
  /** It sets several kernels or configurations side by side. */
  compares: boolean;
}

export function readTable(table: Table, context: Context, findKernels: FindKernels): TableReading {
  const entries = entriesOf(table, findKernels).slice(0, reportLimits.tableCells);
  const about = `${context.about} ${fold(textOf(table.rows.flat()))}`;
  const figures = entries.flatMap((entry) => figureOf(entry, about, findKernels));

  const claimAt = (
    entry: Entry,
    byColumn: boolean,
  ): Pick<Claim, 'kernels' | 'aside' | 'threads' | 'blocks' | 'quote' | 'from' | 'unsure'> => {
    const { cell, row, rowLabel, heading, group } = entry;
    const firstValue = row.findIndex(isValue);
    const lead = textOf(row.slice(0, firstValue < 0 ? 1 : Math.max(1, firstValue)));
    const subject = fold(byColumn ? lead : heading);
    const mentions = [subject, fold(byColumn ? heading : rowLabel), group]
      .map(findKernels)
      .find((found) => found.length > 0);
    const peers = figures.filter(
      (other) => other.group === group && (byColumn ? other.row === row : other.heading === heading),
    );
    const sole = (kind: Metric['kind']) => {
      const found = peers.filter(({ metric }) => metric.kind === kind);
      return found.length === 1 ? found[0]?.values[0] : undefined;
    };
    const statedSize = /\b(\d{2,4}) (?:hilos|threads)|\b(\d{1,2}) ?[x×] ?(\d{1,2})\b/.exec(subject);
    const namedSize = statedSize ? Number(statedSize[1] ?? Number(statedSize[2]) * Number(statedSize[3])) : undefined;
    const threads = sole('block-size') ?? namedSize ?? (mentions ? null : context.threads);
    // Rows that name neither a kernel nor a block size are runs of some other kind.
    const isOwnRun =
      mentions ||
      handedIn.test(subject) ||
      threads !== null ||
      !byColumn ||
      figures.every((other) => other.row === row);
    return {
      kernels: mentions ? kernelsOf(mentions) : context.kernels,
      aside:
        otherVersion.test(`${subject} ${group}`) ||
        (mentions ? kernelsOf(mentions).length === 0 : context.aside || !isOwnRun),
      threads,
      blocks: sole('grid-size') ?? (mentions ? null : context.blocks),
      quote: excerpt(
        (byColumn
          ? [lead === cell.text ? '' : lead, heading, cell.text]
          : [mentions ? heading : '', rowLabel, cell.text]
        )
          .filter(Boolean)
          .join(' · '),
      ),
      from: context.fromPicture ? 'picture' : 'table',
      unsure: cell.unsure,
    };
  };

  const claims = figures.flatMap((figure) => {
    const { kind, resource = null } = figure.metric;
    if (kind === null || kind === 'grid-size') return [];
    return draftClaim(kind, context, {
      ...claimAt(figure, figure.byColumn),
      resource,
      values: figure.values,
      written: figure.cell.text,
    });
  });
  const limiters = entries.flatMap((entry) => {
    const byColumn = limiterHeading.test(fold(entry.heading));
    if (
      isValue(entry.cell) ||
      !(byColumn || (entry.cell !== entry.row[0] && limiterHeading.test(fold(entry.row[0]?.text ?? ''))))
    )
      return [];
    const place = claimAt({ ...entry, rowLabel: entry.row[0]?.text ?? '' }, byColumn);
    return resourcesIn(fold(entry.cell.text)).map(({ resource }) =>
      draftClaim('limiter', context, { ...place, resource }),
    );
  });
  const compares = figures.some((figure) =>
    figures.some(
      (other) => other !== figure && other.metric === figure.metric && (figure.byColumn || other.row === figure.row),
    ),
  );
  return { claims: [...claims, ...limiters], compares: compares || comparesOtherFigures(entries) };
}
