import { printable } from '../../../core/messages/findings/render.ts';
import { type Display, paint, type Style } from './terminal.ts';

export type Cell = string | { text: string; style: Style | undefined };

/** Lines up rows in columns. Widths are measured before styling, because escape codes take no room on screen. */
export function table(display: Display, rows: Cell[][]): string[] {
  const cells = rows.map((row) =>
    row.map((cell) => (typeof cell === 'string' ? { text: cell, style: undefined } : cell)),
  );
  const widthOf = (column: number) => Math.max(...cells.map((row) => printable(row[column]?.text ?? '').length));
  return cells.map((row) => {
    const padded = row.map(
      ({ text, style }, column) =>
        (text && paint(display, text, style)) + ' '.repeat(widthOf(column) - printable(text).length),
    );
    return `  ${padded.join('  ')}`.trimEnd();
  });
}

export function paragraph(display: Display, text: string, indent: number, style?: Style): string[] {
  const lines: string[] = [];
  for (const word of printable(text).split(' ').filter(Boolean)) {
    const last = lines.at(-1);
    if (last === undefined || indent + last.length + 1 + word.length > display.columns) lines.push(word);
    else lines[lines.length - 1] = `${last} ${word}`;
  }
  return lines.map((line) => ' '.repeat(indent) + paint(display, line, style));
}

/** One line of code beside its number, cut to the terminal's width. Nothing for a blank line. */
export function quotation(display: Display, line: number, code: string, indent: number): string[] {
  const margin = `${line} │ `;
  const room = Math.max(display.columns - indent - margin.length, 20);
  const characters = [...printable(code).trim()];
  if (characters.length === 0) return [];
  const shown = characters.length > room ? [...characters.slice(0, room - 1), '…'] : characters;
  return [' '.repeat(indent) + paint(display, margin, 'dim') + shown.join('')];
}
