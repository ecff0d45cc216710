import { Parser } from 'htmlparser2';

export const escapeHtml = (text: string): string => text.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** Lines of plain text as one paragraph. */
export const paragraphOf = (lines: string[]): string => `<p>${lines.map(escapeHtml).join('<br>')}</p>`;

const blocks = new Set(['p', 'br', 'div', 'li', 'tr']);

/** The text of some HTML, with a line for each of its blocks. */
export function textOfHtml(html: string): string {
  let text = '';
  new Parser({
    ontext(more) {
      text += more;
    },
    onclosetag(tag) {
      if (blocks.has(tag)) text += '\n';
    },
  }).end(html);
  return text;
}
