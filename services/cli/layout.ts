import { printable } from '../../core/messages/findings/render.ts';
import { type Look, paint, type Style } from './terminal.ts';

export type Cell = string | { text: string; style: Style | undefined };

/** Rows with their columns lined up. Widths are taken before styling, which adds characters that have none. */
export function table(look: Look, rows: Cell[][]): string[] {
  const cells = rows.map((row) =>
    row.map((cell) => (typeof cell === 'string' ? { text: cell, style: undefined } : cell)),
  );
  const widthOf = (column: number) => Math.max(...cells.map((row) => printable(row[column]?.text ?? '').length));
  return cells.map((row) => {
    const padded = row.map(
      ({ text, style }, column) =>
        (text && paint(look, text, style)) + ' '.repeat(widthOf(column) - printable(text).length),
    );
    return `  ${padded.join('  ')}`.trimEnd();
  });
}

export function paragraph(look: Look, text: string, indent: number, style?: Style): string[] {
  const lines: string[] = [];
  for (const word of printable(text).split(' ').filter(Boolean)) {
    const last = lines.at(-1);
    if (last === undefined || indent + last.length + 1 + word.length > look.columns) lines.push(word);
    else lines[lines.length - 1] = `${last} ${word}`;
  }
  return lines.map((line) => ' '.repeat(indent) + paint(look, line, style));
}

/** One line of code beside its number, cut to the terminal's width. Nothing for a blank line. */
export function quotation(look: Look, line: number, code: string, indent: number): string[] {
  const margin = `${line} │ `;
  const room = Math.max(look.columns - indent - margin.length, 20);
  const characters = [...printable(code).trim()];
  if (characters.length === 0) return [];
  const shown = characters.length > room ? [...characters.slice(0, room - 1), '…'] : characters;
  return [' '.repeat(indent) + paint(look, margin, 'dim') + shown.join('')];
}
