export interface WithResult<Item, Result> {
  item: Item;
  result: Result;
}

/** Pairs each item with its result, for a batch call that answers in the order in which it was asked. */
export function withResults<Item, Result>(items: Item[], results: Result[]): WithResult<Item, Result>[] {
  if (results.length !== items.length) {
    throw new Error(`A batch of ${items.length} items came back with ${results.length} results.`);
  }
  return items.map((item, index) => ({ item, result: results[index] as Result }));
}
