/** A stretch of a text. `end` is excluded. */
export interface Span {
  start: number;
  end: number;
}

export function spansOf(pattern: RegExp, text: string): Span[] {
  return [...text.matchAll(new RegExp(pattern, 'g'))].map((match) => ({
    start: match.index,
    end: match.index + match[0].length,
  }));
}

export const overlaps = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;

/** Of spans that overlap, keeps the one that is listed first. The result is in the text's order. */
export function withoutOverlaps<T extends Span>(spans: T[]): T[] {
  const kept: T[] = [];
  for (const span of spans) {
    if (!kept.some((other) => overlaps(span, other))) kept.push(span);
  }
  return kept.sort((a, b) => a.start - b.start);
}

/** The text with spaces in place of these spans. */
export const blanked = (text: string, spans: Span[]): string =>
  spans.reduce((rest, { start, end }) => rest.slice(0, start) + ' '.repeat(end - start) + rest.slice(end), text);
