import type { Claim, ClaimKind } from '../../evidence/report.ts';
import { type Entry, entriesOf } from '../figures/table-entries.ts';
import { figureInCell, type TableFigure } from '../figures/table-figures.ts';
import type { Table } from '../layout/blocks.ts';
import { type Cell, textOf } from '../layout/lines.ts';
import { isValue } from '../layout/tables.ts';
import type { Context } from '../sentences/sentence.ts';
import { type FindKernels, kernelsOf } from '../terms/kernels.ts';
import { resourcesIn } from '../terms/resources.ts';
import { excerpt, fold } from '../text/folding.ts';
import { tableWords } from '../vocabulary/headings.ts';
import type { Metric } from '../vocabulary/metrics.ts';
import { versionWords } from '../vocabulary/suppositions.ts';
import { newClaim } from './new-claim.ts';

/** Later cells of a table are not read. */
export const mostTableCells = 600;

/** What the claims of one table are worked out from. */
interface Surroundings {
  figures: TableFigure[];
  context: Context;
  findKernels: FindKernels;
}

function blockSizeNamedIn(folded: string): number | undefined {
  const match = tableWords.blockSize.exec(folded);
  if (!match) return undefined;
  const [, threads, width, height] = match;
  return threads ? Number(threads) : Number(width) * Number(height);
}

/** The cells before a row's first value, which say what the row is of. */
function titleOf(row: Cell[]): string {
  return textOf(row.slice(0, Math.max(1, row.findIndex(isValue))));
}

/** A claim from one cell, about the kernel and the launch that its row or its column is of. */
function claimInCell(kind: ClaimKind, entry: Entry, byColumn: boolean, table: Surroundings): Claim {
  const { cell, row, rowLabel, heading, group } = entry;
  const { figures, context, findKernels } = table;
  const title = titleOf(row);
  const subject = fold(byColumn ? title : heading);
  const label = fold(byColumn ? heading : rowLabel);
  const mentions = [subject, label, group].map(findKernels).find((found) => found.length > 0);
  const named = mentions && kernelsOf(mentions);
  const inherited = named ? { kernels: named, threads: null, blocks: null } : context;

  const ofSameRun = figures.filter(
    (other) => other.group === group && (byColumn ? other.row === row : other.heading === heading),
  );
  const soleValue = (wanted: Metric['kind']): number | undefined => {
    const found = ofSameRun.filter(({ metric }) => metric.kind === wanted);
    return found.length === 1 ? found[0]?.values[0] : undefined;
  };
  const threads = soleValue('block-size') ?? blockSizeNamedIn(subject) ?? inherited.threads;

  // Among several rows, one that names neither a kernel nor a block size is a run of some other kind.
  const isOneOfSeveralRows = byColumn && figures.some((other) => other.row !== row);
  const isOtherRun = isOneOfSeveralRows && threads === null && !versionWords.handedIn.test(subject);
  const isOtherCode = named ? named.length === 0 : context.aside || isOtherRun;

  const quotedTitle = title === cell.text ? '' : title;
  const quotedHeading = named ? heading : '';
  const quoted = byColumn ? [quotedTitle, heading, cell.text] : [quotedHeading, rowLabel, cell.text];
  return newClaim(kind, context, {
    kernels: inherited.kernels,
    aside: isOtherCode || versionWords.other.test(`${subject} ${group}`),
    threads,
    blocks: soleValue('grid-size') ?? inherited.blocks,
    quote: excerpt(quoted.filter(Boolean).join(' · ')),
    from: context.fromPicture ? 'picture' : 'table',
    unsure: cell.unsure,
  });
}

function claimsOfFigure(figure: TableFigure, table: Surroundings): Claim[] {
  const { kind, resource = null } = figure.metric;
  if (kind === null || kind === 'grid-size') return [];
  const claim = claimInCell(kind, figure, figure.byColumn, table);
  return [{ ...claim, resource, values: figure.values, written: figure.cell.text }];
}

function limitersInCell(entry: Entry, table: Surroundings): Claim[] {
  const { cell, row, heading } = entry;
  const rowLabel = row[0]?.text ?? '';
  const byColumn = tableWords.limiter.test(fold(heading));
  const byRow = cell !== row[0] && tableWords.limiter.test(fold(rowLabel));
  if (isValue(cell) || !(byColumn || byRow)) return [];
  const claim = claimInCell('limiter', { ...entry, rowLabel }, byColumn, table);
  return resourcesIn(fold(cell.text)).map(({ resource }) => ({ ...claim, resource }));
}

function comparesFigures(figures: TableFigure[]): boolean {
  const isAlongside = (figure: TableFigure, other: TableFigure): boolean =>
    other !== figure && other.metric === figure.metric && (figure.byColumn || other.row === figure.row);
  return figures.some((figure) => figures.some((other) => isAlongside(figure, other)));
}

/** Several times or speeds under one heading are a comparison too, although they are not checked. */
function comparesSpeeds(entries: Entry[]): boolean {
  const headings = entries.filter(({ cell }) => isValue(cell)).map(({ heading }) => fold(heading));
  return headings.some((heading, i) => tableWords.speed.test(heading) && headings.indexOf(heading) < i);
}

export interface TableContents {
  claims: Claim[];
  /** The table sets several kernels or configurations side by side. */
  compares: boolean;
}

/** Reads the cells that hold a plain value or a limiting resource. */
export function readTable(table: Table, context: Context, findKernels: FindKernels): TableContents {
  const entries = entriesOf(table, findKernels).slice(0, mostTableCells);
  const about = `${context.about} ${fold(textOf(table.rows.flat()))}`;
  const figures = entries.flatMap((entry) => figureInCell(entry, about, findKernels) ?? []);
  const surroundings = { figures, context, findKernels };
  return {
    claims: [
      ...figures.flatMap((figure) => claimsOfFigure(figure, surroundings)),
      ...entries.flatMap((entry) => limitersInCell(entry, surroundings)),
    ],
    compares: comparesFigures(figures) || comparesSpeeds(entries),
  };
}
