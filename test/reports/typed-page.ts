import type { Evidence } from '../../core/evidence/evidence.ts';
import type { Report } from '../../core/evidence/report.ts';
import { extract } from '../../core/report/extract.ts';
import type { Page } from '../../core/report/layout/geometry.ts';
import { cellsOf, ncuText } from './markup.ts';

/** A page of text as a typewriter would set it. */
export function typedPage(text: string): Page {
  const words = text.split('\n').flatMap((line, row) =>
    [...line.matchAll(/\S+/g)].map(({ 0: word, index }) => ({
      text: word,
      left: 6 * index,
      right: 6 * (index + word.length),
      top: 13 * row,
      bottom: 13 * row + 11,
      unsure: false,
    })),
  );
  return { number: 1, words, pictures: [] };
}

const headingMark = /^#+ /;

function typedTable(rows: string[]): string {
  const cells = rows.map((row) => cellsOf(row).slice(1, -1));
  const widthOf = (column: number): number => Math.max(...cells.map((row) => row[column]?.length ?? 0)) + 5;
  return cells.map((row) => row.map((cell, column) => cell.padEnd(widthOf(column))).join('')).join('\n');
}

function typedPart(part: string): string {
  if (part.startsWith('|')) return typedTable(part.trim().split('\n'));
  if (part.startsWith('@ncu ')) return ncuText(cellsOf(part.slice('@ncu '.length)));
  return part;
}

function scaleOf(part: string): number {
  if (!headingMark.test(part)) return 1;
  return part.startsWith('##') ? 1.2 : 1.5;
}

/**
 * A body in the markup of the labelled reports, on one long page. A paragraph is one line, headings are larger, and
 * there are no pictures.
 */
export function typedBody(body: string): Page {
  const parts = body.match(/(^\|.*\n?)+|^.+/gm) ?? [];
  const words: Page['words'] = [];
  let top = 0;
  for (const part of parts) {
    const scale = scaleOf(part);
    const typed = typedPage(typedPart(part.replace(headingMark, ''))).words.map((word) => ({
      ...word,
      top: top + scale * word.top,
      bottom: top + scale * word.bottom,
    }));
    words.push(...typed);
    top = Math.max(top, ...typed.map(({ bottom }) => bottom)) + 30;
  }
  return { number: 1, words, pictures: [] };
}

/** The report that holds this text, with no PDF in between. */
export function typedReport(text: string | Page, evidence: Evidence, changes: Partial<Report> = {}): Report {
  const source = { name: 'informe.pdf', why: 'uploaded' as const, passedOver: [] };
  return {
    version: 1,
    source,
    pages: 1,
    facts: [],
    recompiled: [],
    ...extract([typeof text === 'string' ? typedPage(text) : text], evidence),
    ...changes,
  };
}
