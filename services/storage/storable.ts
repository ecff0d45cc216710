/** Replaces NUL and unpaired surrogates, which Postgres refuses and a student's program can print. */
export function storableText(text: string): string {
  return text.replace(/[\0\p{Cs}]/gu, '\ufffd');
}

/** A copy of plain data with every string and key made storable. */
export function storable<Data extends object>(data: Data): Data {
  return JSON.parse(JSON.stringify(data), (_, value: unknown) => {
    if (typeof value === 'string') return storableText(value);
    if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [storableText(key), inner]));
  });
}
