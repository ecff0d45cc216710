import { around, middleOf, overlapDown, type Picture, type Word, widthOf } from './geometry.ts';
import { linesOf } from './lines.ts';

export type Item = Word | Picture;
export const isWord = (item: Item): item is Word => 'text' in item;

const halfGutter = 3;

/** Counts the lines of running text that fill most of a column. */
function proseLines(items: Item[], columnWidth: number): number {
  return linesOf(items.filter(isWord)).filter(
    (line) => line.words.length >= 5 && line.widestGap < 1.5 && widthOf(line) > 0.7 * columnWidth,
  ).length;
}

/**
 * Splits a page into the parts that are read one after another. Whatever crosses the middle of the page, such as a
 * title or a wide table, ends a horizontal band. A band is two columns if it has running text, which a table does not.
 */
export function inColumnOrder(items: Item[]): Item[][] {
  if (items.length === 0) return [];
  const extent = around(items);
  const crossing = (x: number) => items.filter(({ left, right }) => left < x + halfGutter && right > x - halfGutter);
  const nearMiddle = Array.from({ length: 41 }, (_, i) => extent.left + widthOf(extent) * (0.45 + i / 400));
  const gutter = nearMiddle.reduce((best, x) => (crossing(x).length < crossing(best).length ? x : best));
  const dividers = crossing(gutter);

  const bands: { wide: boolean; items: Item[] }[] = [];
  for (const item of items.toSorted((a, b) => middleOf(a) - middleOf(b))) {
    const wide = dividers.some((divider) => overlapDown(divider, item) > 2);
    if (bands.at(-1)?.wide === wide) bands.at(-1)?.items.push(item);
    else bands.push({ wide, items: [item] });
  }

  function areColumns(left: Item[], right: Item[]): boolean {
    const onLeft = proseLines(left, widthOf(extent) / 2);
    const onRight = proseLines(right, widthOf(extent) / 2);
    return onLeft >= 2 && onLeft + onRight >= 4;
  }

  const parts: Item[][] = [[]];
  for (const band of bands) {
    const left = band.items.filter((item) => item.left < gutter);
    const right = band.items.filter((item) => item.left >= gutter);
    if (!band.wide && areColumns(left, right)) parts.push(left, right, []);
    else parts.at(-1)?.push(...band.items);
  }
  return parts.filter((part) => part.length > 0);
}
