import { type CriterionGrade, topLevel } from '../../grade/grade.ts';
import type { Override } from '../../grade/override.ts';
import { withoutFloatNoise } from '../../grade/rounding.ts';
import type { Lang } from '../../language.ts';
import { labels } from '../../messages/grade/labels.ts';
import { describeCriterion, describeNext, describeRow } from './descriptors.ts';
import { levelOf } from './judgement.ts';
import type { FinalRow, Row, Sheet } from './sheet.ts';

export interface Tally {
  rubric: Sheet['rubric'];
  grade: CriterionGrade;
  /** The rows after overrides, left with only the causes that cost points and the reasons that still stand. */
  rows: Row[];
}

function overridden(row: Row, override: Override | undefined): FinalRow {
  if (!override) return { ...row, override: null };
  const causes = row.causes.filter(({ cap }) => cap >= override.level);
  return { ...row, best: override.level, decided: true, causes, reasons: [], override: override.reason };
}

function weightedMean(rows: FinalRow[], level: (row: Row) => number): { mean: number; counted: FinalRow[] } {
  const counted = rows.filter((row) => !row.optional);
  const mean = () =>
    withoutFloatNoise(
      counted.reduce((sum, row) => sum + row.weight * level(row), 0) /
        counted.reduce((sum, row) => sum + row.weight, 0),
    );
  // Optional rows are tried lowest first, so that the mean does not depend on the order of the tasks.
  for (const row of rows.filter(({ optional }) => optional).sort((a, b) => level(a) - level(b))) {
    if (level(row) < mean()) counted.push(row);
  }
  return { mean: mean(), counted };
}

/** Applies the overrides, oldest first, and turns a criterion's levels into points. */
export function tally(sheet: Sheet, overrides: readonly Override[], lang: Lang): Tally {
  const own = overrides.filter(({ rubric, criterion }) => rubric === sheet.rubric && criterion === sheet.id);
  const latest = own.at(-1);
  const whole = latest?.task === undefined ? latest : undefined;
  const rows = sheet.rows.map((row) => {
    const override = own.findLast(({ task }) => task === undefined || task === row.task);
    // A level for the whole criterion does not draw in a task that the criterion is not about.
    const isExcused = row.optional && override !== undefined && override.task === undefined;
    return overridden(row, isExcused ? { ...override, level: topLevel } : override);
  });

  const low = weightedMean(rows, (row) => levelOf(row) ?? 0);
  const high = weightedMean(rows, (row) => row.best);
  const needsReview = (row: FinalRow) =>
    row.override === null && (row.reasons.length > 0 || sheet.estimates !== undefined);
  const shown = rows.filter(
    (row) => high.counted.includes(row) || needsReview(row) || own.some(({ task }) => task === row.task),
  );
  const level = rows.every((row) => row.decided) ? Math.max(1, Math.floor(low.mean)) : null;
  const next = level === null ? undefined : describeNext(sheet, high.counted, level);
  const tasks = shown.flatMap((row) => {
    const { task, override } = row;
    if (task === null) return [];
    const descriptor = describeRow(sheet, row)[lang];
    return { task, level: levelOf(row), descriptor, needsReview: needsReview(row), override };
  });

  return {
    rubric: sheet.rubric,
    rows: rows.map((row) => (high.counted.includes(row) && sheet.points > 0 ? row : { ...row, causes: [] })),
    grade: {
      id: sheet.id,
      judges: sheet.judges,
      title: sheet.title[lang],
      level,
      descriptor: level === null ? labels.undecided[lang] : describeCriterion(sheet, high.counted)[lang],
      next: next?.[lang] ?? null,
      needsReview: rows.some(needsReview),
      override: whole?.reason ?? null,
      points: withoutFloatNoise((sheet.points * (sheet.share?.earned ?? 1) * low.mean) / topLevel),
      pointsIfResolved: withoutFloatNoise((sheet.points * (sheet.share?.possible ?? 1) * high.mean) / topLevel),
      outOf: sheet.points,
      tasks,
    },
  };
}
