import { topLevel } from '../../grade/grade.ts';
import type { Localised } from '../../language.ts';
import { descriptors, forShareOfTasks, ofHandedInTasks } from '../../messages/grade/descriptors.ts';
import { labels } from '../../messages/grade/labels.ts';
import { lowestGoodLevel } from './judgement.ts';
import type { FinalRow, Sheet } from './sheet.ts';

const isHandedIn = (row: FinalRow): boolean => row.best > 0;

/** An instructor's level always reads as the rubric has it, because the instructor chose it by those words. */
export function describeRow(sheet: Sheet, row: FinalRow): Localised {
  if (!row.decided) return labels.undecided;
  if (!isHandedIn(row)) return labels.notHandedIn;
  const replacement = row.override === null ? (row.descriptor ?? sheet.estimates?.[row.best]) : undefined;
  return replacement ?? sheet.levels[row.best] ?? labels.undecided;
}

/**
 * A criterion's level is a mean, which may be the level of none of its tasks. So its words come from the rows that
 * count, and only where they agree.
 */
export function describeCriterion(sheet: Sheet, rows: FinalRow[]): Localised {
  const handedIn = rows.filter(isHandedIn);
  const [words, ...others] = handedIn.map((row) => describeRow(sheet, row));
  if (!words) return labels.notHandedIn;
  if (others.some((other) => other.en !== words.en)) return descriptors.differsByTask;
  if (handedIn.length < rows.length) return ofHandedInTasks(words);
  const share = sheet.share?.earned ?? 1;
  return share < 1 ? forShareOfTasks(words, Math.round(100 * share)) : words;
}

/** What to aim for. The words of level 2 name a fault, so from level 1 the aim is level 3. */
export function describeNext(sheet: Sheet, rows: FinalRow[], level: number): Localised | undefined {
  if (level === topLevel) return undefined;
  if (!rows.every(isHandedIn)) return descriptors.handInTheRest;
  return sheet.levels[Math.max(level + 1, lowestGoodLevel)];
}
