import type { Dim3 } from '../../../core/evidence/evidence.ts';
import { type CValue, converted, evaluateC, type Names, Unreadable, whole } from './c-expression.ts';
import { definitionOf, itemsFrom, type Words } from './definitions.ts';

/** How a `<<<…>>>` in the source works out its grid. */
export interface GridFormula {
  /** For each argument that is a plain name: that name, and those of which it is only a copy. */
  argumentNames: string[][];
  /** Names that the grid depends on, with their values where the source alone tells. */
  constants: Map<string, number>;
  /** The grid if these names had these values; null if that cannot be worked out. */
  gridWith(values: Map<string, number>): Dim3 | null;
}

const mostLookUps = 500;

/** Reads the launch at a line of the first file. `block` is the size that it was seen to use. */
export function gridFormula(files: Words[], line: number, block: Dim3): GridFormula | null {
  const { texts = [], lines = [] } = files[0] ?? {};
  const at = texts.findIndex((word, i) => word === '<<<' && (lines[i] ?? 0) >= line);
  if (at < 0 || (lines[at] ?? 0) > line + 1) return null;
  const {
    items: [grid = [], threads = []],
    end,
  } = itemsFrom(texts, at + 1);

  const aliasesOf = ([name, ...rest]: string[], depth = 0): string[] =>
    name && /^\D/.test(name) && rest.length === 0 && depth < 8
      ? [name, ...aliasesOf(definitionOf(name, files, at)?.body ?? [], depth + 1)]
      : [];
  const constants = new Map<string, number>();
  let lookUps = 0;

  const namesWith = (given: Map<string, CValue>): Names => {
    const expand = (name: string, args: CValue[] | null): CValue => {
      const definition = ++lookUps < mostLookUps && definitionOf(name, files, at);
      if (!definition || definition.parameters?.length !== args?.length) throw new Unreadable();
      const bound = (definition.parameters ?? []).map((parameter, i): [string, CValue] => [parameter, args?.[i] ?? []]);
      return converted(evaluateC(definition.body, namesWith(new Map([...given, ...bound]))), definition.type);
    };
    return {
      call: expand,
      valueOf(name) {
        const value = given.get(name) ?? expand(name, null);
        if (!given.has(name) && !Array.isArray(value) && !constants.has(name)) constants.set(name, value.value);
        return value;
      },
    };
  };

  const gridWith = (values: Map<string, number>): Dim3 | null => {
    // Host code that looks at a remainder may refuse that size, pad it, or launch again for the rest.
    const host = texts.slice(texts.lastIndexOf('__global__', at) + 1);
    if (host.some((word, i) => values.has(word) && host[i + 1] === '%')) return null;
    const given = new Map<string, CValue>([...values].map(([name, value]) => [name, whole(value)]));
    // The block size may come from the command line.
    for (const name of aliasesOf(threads)) {
      if (!definitionOf(name, files, at)) given.set(name, block[1] > 1 ? block.map(whole) : whole(block[0]));
    }
    lookUps = 0;
    try {
      const [x, y, z] = [evaluateC(grid, namesWith(given))].flat().map(({ value }) => Math.trunc(value));
      const blocks: Dim3 = [x ?? 1, y ?? 1, z ?? 1];
      return blocks.every((count) => count >= 0 && count < 2 ** 31) ? blocks : null;
    } catch (error) {
      if (error instanceof Unreadable) return null;
      throw error;
    }
  };
  return { argumentNames: itemsFrom(texts, end + 2).items.map((item) => aliasesOf(item)), constants, gridWith };
}
