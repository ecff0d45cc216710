import { Parser } from 'htmlparser2';

/** Normalises a URL, because Git servers ignore case, a `.git` suffix and trailing slashes. */
export const canonicalRepository = (url: string): string =>
  (URL.canParse(url) ? new URL(url).href : url).toLowerCase().replace(/(\.git)?\/*$/, '');

const inline = new Set(['span', 'b', 'strong', 'i', 'em', 'u', 'font', 'wbr']);
const address = /(?:https?:\/\/|ssh:\/\/|git@)[^\s<>"«»“”]+/gi;

/** The different addresses in what a student typed into an editor, whether as links or as text. */
export function urlsInHtml(html: string): string[] {
  const links: string[] = [];
  let text = '';
  const part = (tag: string): void => {
    if (!inline.has(tag)) text += ' ';
  };
  new Parser({
    onopentag(tag, { href }) {
      if (tag === 'a' && href) links.push(href);
      part(tag);
    },
    onclosetag: part,
    ontext(more) {
      text += more;
    },
  }).end(html);
  const found = [...links, text]
    .flatMap((each) => each.replace(/\p{Cf}/gu, '').match(address) ?? [])
    .map((url) => url.slice(0, 2000).replace(/[.,;:!?)\]'’]+$/, ''));
  return [...new Map(found.map((url) => [canonicalRepository(url), url])).values()];
}
