export interface Detail {
  /** The keys that lead to the value. */
  path: string[];
  value: unknown;
  /** Present where the event replaced one value with another. */
  earlier?: unknown;
}

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function differences(earlier: unknown, value: unknown, path: string[]): Detail[] {
  if (!isRecord(earlier) && !isRecord(value)) {
    return JSON.stringify(earlier ?? null) === JSON.stringify(value ?? null)
      ? []
      : [{ path, earlier: earlier ?? null, value }];
  }
  const before = isRecord(earlier) ? earlier : {};
  const after = isRecord(value) ? value : {};
  return Object.keys({ ...before, ...after }).flatMap((key) => differences(before[key], after[key], [...path, key]));
}

/** What to show of an event's detail: its plain fields, and only the differences between `before` and `after`. */
export function detailsOf({ before, after, ...rest }: Record<string, unknown>): Detail[] {
  const plain = differences({}, rest, []).filter(({ value }) => value !== false && value !== 0);
  return [...plain.map(({ path, value }) => ({ path, value })), ...differences(before, after, [])];
}
