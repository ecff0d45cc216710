const emptyBox = String.raw`(?<!\S)(?:\( \)|\[ \]|☐)`;
const fewWords = String.raw`\p{L}[\p{Ll}_]*(?: \p{Ll}+){0,3}`;
/** The next box, the next sentence or the end. An item that goes on to a figure has a box only as its bullet. */
const endOfOption = String.raw`(?= [([☐☑☒\p{Lu}]|\.?$)`;
const untickedOption = new RegExp(`${emptyBox} ${fewWords}${endOfOption}`, 'gu');

/** The options of a form are the course's words. Only one that is ticked is the student's answer. */
export const withoutUntickedOptions = (text: string): string => text.replace(untickedOption, '');
