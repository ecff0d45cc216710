import { printable } from '../../messages/findings/render.ts';

/** Gives ligatures, spaces and dashes one spelling. TeX's older fonts set an accent as a character of its own. */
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

/** Folded text is in lower case with no accents. Every character stays where it was, so positions carry over. */
export function fold(text: string): string {
  return text.replace(/[A-Z\u00c0-\u017f]/g, (letter) => letter.normalize('NFD').charAt(0).toLowerCase());
}

const longestQuote = 240;

/** The text, or as much of it as fits around a position. */
export function excerpt(text: string, at = 0): string {
  const start = Math.max(0, Math.min(at - longestQuote / 2, text.length - longestQuote));
  const end = start + longestQuote;
  return printable(`${start > 0 ? '…' : ''}${text.slice(start, end).trim()}${end < text.length ? '…' : ''}`);
}
