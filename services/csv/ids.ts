/** A numeric id that a spreadsheet has reformatted, such as 2.03E+07, 20260001.0 or 20,260,001. */
export const mangledNumber = /^(\d([.,]\d+)?e\+\d+|\d+[.,]0+|\d{1,3}([, ]\d{3})+([.,]0+)?)$/i;

/** What people and programs write in a cell to say that it is empty. */
export const nothing = /^(-+|[–—]|n\/?a|n\/d|#n\/[ad]|null|none|nan|no groups|no hay grupos|sin grupos?)$/i;

/** A login without case or leading zeros, which people and spreadsheets tend to change. */
export const looseOf = (login: string): string => login.toLowerCase().replace(/^0+(?=.)/, '');

/** Finds things by a key, and gives nothing for a key that two of them share. */
export function uniquelyBy<Thing>(
  things: Thing[],
  keyOf: (thing: Thing) => string | null | undefined,
): (key: string | undefined) => Thing | undefined {
  const index = new Map<string | undefined, Thing | undefined>();
  for (const thing of things) {
    const key = keyOf(thing);
    if (key) index.set(key, index.has(key) ? undefined : thing);
  }
  return (key) => index.get(key);
}
