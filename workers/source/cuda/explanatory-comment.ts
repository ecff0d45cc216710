const looksLikeCode = [
  /[{}]$/,
  /[=([].*[;,]$/,
  /^[\w:<>*&]+(\s+[\w*&]+){0,3}\s*(\+\+|--)?;$/,
  /^#\s*(include|define|pragma|if|ifdef|ifndef|else|endif)\b/,
  /^(else\s+)?(if|for|while|switch)\s*\(.*\)$/,
  /^(__global__|__device__|__shared__|template\s*<)/,
  /<<.*;$/,
];
const saysNothing = /^(TODO|FIXME|XXX|SPDX|Copyright|Author|Autor)\b|^(end|fin)\b(\s+\S+){0,3}$/i;
/** CUDA's own names, and words that only announce a kernel or a comment. */
const label =
  /\b(__\w+|cuda\w*|(thread|block|grid)(Idx|Dim)|kernels?|comments?|comentarios?|explanatory|explicativo|here|aqu[ií])(?!\w)/gi;

function proseOf(comment: string): string[] {
  return comment
    .split('\n')
    .map((line) => line.replace(/^\s*(\/\/[/!]*|\/\*[*!]*|\*+(?!\/))|\*\/\s*$/g, ''))
    .map((line) =>
      line
        .replace(/\/\/.*/, '')
        .trim()
        .slice(0, 300),
    )
    .filter((line) => !saysNothing.test(line) && !looksLikeCode.some((pattern) => pattern.test(line)));
}

/** Whether a comment holds words or a formula, rather than disabled code, a ruler or a note to self. */
export function isExplanatory(comment: string): boolean {
  const prose = proseOf(comment).join(' ');
  const words = new Set(
    prose
      .replace(label, ' ')
      .toLowerCase()
      .match(/[\p{L}\ufffd]{2,}/gu),
  );
  // Chinese and Japanese put no spaces between words.
  return words.size >= 2 || /\p{Script=Han}{2}/u.test(prose) || /[\w\]] ?\+?= ?\w/.test(prose);
}
