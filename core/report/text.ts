import { printable } from '../messages/findings/render.ts';

/** One spelling for ligatures, spaces and dashes. TeX's older fonts set an accent as a character of its own. */
export function tidy(text: string): string {
  return printable(text)
    .replace(/[´˜¨\u200b]/g, '')
    .replace(/\u00ad$/, '-')
    .replace(/\u00ad/g, '')
    .replace(/[⁰¹²³⁴-⁹]+/g, '^$&')
    .normalize('NFKC')
    .replace(/[‐‑−]/g, '-')
    .replace(/ı/g, 'i');
}

/** Lower case with no accents, and with every character where it was. */
export function fold(text: string): string {
  return text.replace(/[A-Z\u00c0-\u017f]/g, (letter) => letter.normalize('NFD').charAt(0).toLowerCase());
}

const longestWord = 12;

/**
 * Any of these patterns, in folded text. A space in them may be absent, because PDFs run words together. A pattern may
 * be the source of another `anyOf`.
 */
export function anyOf(...patterns: string[]): RegExp {
  // With optional spaces, a few words could be split in too many ways to try. So they are spaced, or one unbroken run.
  const bounded = patterns.join('|').replace(/\(\\w\+ \)\{(\d),(\d)\}/g, (_, fewest: string, most: string) => {
    return `(?:(?:\\w+\\s){${fewest},${most}}|\\w{1,${longestWord * Number(most)}}\\s?)`;
  });
  return new RegExp(bounded.replace(/(?<!\[) /g, '[ _-]?'));
}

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

/** Of spans that overlap, keeps the one that is listed first. The rest come back in the text's order. */
export function firstComers<T extends Span>(spans: T[]): T[] {
  const kept: T[] = [];
  for (const span of spans) if (!kept.some((other) => overlaps(span, other))) kept.push(span);
  return kept.sort((a, b) => a.start - b.start);
}

const longestQuote = 240;

/** The text, or as much of it as fits around a position. */
export function excerpt(text: string, at = 0): string {
  const start = Math.max(0, Math.min(at - longestQuote / 2, text.length - longestQuote));
  const end = start + longestQuote;
  return printable(`${start > 0 ? '…' : ''}${text.slice(start, end).trim()}${end < text.length ? '…' : ''}`);
}

/** The text with spaces in place of these spans. */
export const blanked = (text: string, spans: Span[]): string =>
  spans.reduce((rest, { start, end }) => rest.slice(0, start) + ' '.repeat(end - start) + rest.slice(end), text);
