import { strToU8, zipSync } from 'fflate';
import type { Lang } from '../../core/language.ts';
import { moodleSheetWords } from '../../core/messages/service/class-uploads.ts';
import { escapeHtml, paragraphOf } from '../connections/common/html-text.ts';
import { writeCsv } from '../csv/write-csv.ts';
import type { Layout, Sender } from './layouts/class-hand-in.ts';

export interface Mark {
  sender: Sender;
  /** The part of the full marks that was earned, from 0 to 1. Null while there is no grade that may be sent. */
  share: number | null;
}

export interface SheetOptions {
  /** Moodle knows the columns only by their titles in the language of whoever uploads the sheet. */
  lang: Lang;
  /** The activity's maximum grade in the LMS. */
  outOf: number;
  /** The activity's name in Canvas. */
  title: string;
}

export const takesReturns = (layout: Layout): boolean => layout === 'moodle' || layout === 'canvas';

/** In Moodle's download a group has a number of its own, which the worksheet would take for some student's. */
const groupName = /^(group|grupo|team|equipo)\b[^-]*$/i;

export const hasRowInSheet = (layout: Layout, { id, name }: Sender): boolean =>
  id !== null && !(layout === 'moodle' && groupName.test(name));

/** The sheet of grades that the LMS imports: Moodle's offline grading worksheet, or Canvas's gradebook file. */
export function lmsSheet(layout: Layout, marks: Mark[], { lang, outOf, title }: SheetOptions): string {
  const rows = marks.flatMap(({ sender, share }) =>
    !hasRowInSheet(layout, sender)
      ? []
      : { ...sender, points: share === null ? null : Math.round(100 * share * outOf) / 100 },
  );
  if (layout === 'canvas') {
    // Canvas would erase a grade for an empty cell, so a student without one is left out.
    const graded = rows.filter(({ points }) => points !== null);
    const header = ['Student', 'ID', 'SIS User ID', 'SIS Login ID', 'Section', title];
    return writeCsv([header, ...graded.map(({ name, id, points }) => [name, id, null, null, null, points])]);
  }
  const { participant, columns } = moodleSheetWords[lang];
  return writeCsv([columns, ...rows.map(({ id, name, points }) => [participant + id, name, points, outOf, null])]);
}

export interface Feedback {
  sender: Sender;
  /** A whole page. */
  html: string;
  /** The same as plain text. */
  text: string;
}

/** A page of a few lines of plain text, in which `link` can be followed. */
export function textPage(title: string, lines: string[], lang: Lang, link?: string): string {
  const text = paragraphOf(lines);
  const body = link ? text.replace(escapeHtml(link), (url) => `<a href="${url}">${url}</a>`) : text;
  const head = '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">';
  return `<!doctype html>\n<html lang="${lang}">${head}<title>${escapeHtml(title)}</title><h1>${escapeHtml(title)}</h1>${body}</html>\n`;
}

/** Canvas gives feedback the name of the file that it answers, so the content has to be of that file's kind. */
function asKindOf(name: string, { html, text }: Feedback): Uint8Array {
  if (/\.zip$/i.test(name)) return zipSync({ 'warpgrade.html': strToU8(html) });
  if (!/\.ipynb$/i.test(name)) return strToU8(text);
  const cells = [{ cell_type: 'markdown', metadata: {}, source: text.replace(/^/gm, '    ') }];
  return strToU8(JSON.stringify({ cells, metadata: {}, nbformat: 4, nbformat_minor: 0 }));
}

/** The zip of feedback files that the LMS hands out, each under the name by which it knows the student. */
export function feedbackZip(layout: Layout, all: Feedback[]): Buffer {
  const files = all.flatMap((feedback): [string, Uint8Array][] => {
    const name = feedback.sender.feedbackName;
    if (name === null) return [];
    return [layout === 'moodle' ? [`${name}warpgrade.html`, strToU8(feedback.html)] : [name, asKindOf(name, feedback)]];
  });
  return Buffer.from(zipSync(Object.fromEntries(files)));
}
