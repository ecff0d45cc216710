import type { KernelTraits } from '../../programs/kernel-traits.ts';

export interface KernelParameter {
  name: string;
  isPointer: boolean;
}

interface ArrayUse {
  /** The text of each subscript at which the array is read. */
  reads: Set<string>;
  isWritten: boolean;
  /** The array is used only as the target of atomics. */
  onlyCollects: boolean;
}

const identifier = /^[\p{L}_$][\p{L}\d_$]*$/u;
const builtIn = /^(threadIdx|blockIdx|blockDim|gridDim)$/;
const notTypes = /^(return|else|do)$/;
const loopHead = /\b(?:for|while) \((?:[^()]|\([^()]*\))*\)|\b(?:for|while|do)\b/g;

/** A grid-stride loop only gives each thread more elements of its own, and does not combine them. */
const isGridStride = (head: string): boolean => /^for .*\+= .*(gridDim|stride)/.test(head);

/** The position after the subscripts that start at `start`, and after any member such as `.x`. */
function endOfElement(body: string[], start: number): number {
  let end = start;
  for (let depth = 0; end < body.length && (depth > 0 || body[end] === '['); end++) {
    if (body[end] === '[') depth++;
    if (body[end] === ']') depth--;
  }
  return body[end] === '.' ? end + 2 : end;
}

const isAtomicTarget = (body: string[], at: number): boolean =>
  /atomic\w* \( (& )?(\( )?$/.test(`${body.slice(Math.max(at - 4, 0), at).join(' ')} `);

/** Null where some memory is reached in a way that tokens do not show: through an alias, a struct, a macro or a call. */
function arrayUses(body: string[], parameters: KernelParameter[]): Map<string, ArrayUse> | null {
  const pointers = new Set(parameters.filter(({ isPointer }) => isPointer).map(({ name }) => name));
  const others = new Set(parameters.map(({ name }) => name).filter((name) => !pointers.has(name)));
  const uses = new Map<string, ArrayUse>();
  for (const [at, word] of body.entries()) {
    const before = body[at - 1] ?? '';
    const after = body[at + 1] ?? '';
    if (/^(tex|surf)\d/.test(word) || (others.has(word) && /^(\.|->|\(|\[)$/.test(after))) return null;
    if (!identifier.test(word) || (after !== '[' && !pointers.has(word))) continue;
    const isTarget = isAtomicTarget(body, at);
    const isElement = after === '[' ? before !== '&' : before === '*';
    if (!isTarget && !isElement) return null;

    const end = endOfElement(body, at + 1);
    const operator = body[end] ?? '';
    const use = uses.get(word) ?? { reads: new Set(), isWritten: false, onlyCollects: true };
    use.onlyCollects &&= isTarget;
    if (operator !== '=') use.reads.add(body.slice(at + 1, end).join(''));
    use.isWritten ||= isTarget || /^([-+*/|&^]?=|\+\+|--)$/.test(operator);
    uses.set(word, use);
  }
  // An array that is passed and never named is reached through a macro, or the kernel is unfinished.
  return [...pointers].every((name) => uses.has(name)) ? uses : null;
}

/** The statements that handle values from arrays, without their subscripts. The rest is arithmetic on indices. */
function dataStatements(code: string): string[] {
  const statements = code
    .replace(/\b(for|if|while) \((?:[^()]|\([^()]*\))*\)/g, ';')
    .replace(/\[(?:[^[\]]|\[[^[\]]*\])*\]/g, '[]')
    .split(/[;{}]/);
  const holders = new Set(['[]']);
  const holdsData = (statement: string): boolean => statement.split(' ').some((word) => holders.has(word));
  for (const statement of statements.filter((text) => text.includes('='))) {
    if (!holdsData(statement)) continue;
    for (const [, name = ''] of statement.matchAll(/(\w+) [-+*/]?= /g)) holders.add(name);
  }
  return statements.filter(holdsData);
}

/** Whether one loop lies inside another. Each ends with its block, or with its one statement. */
function hasNestedLoops(code: string): boolean {
  const words = code.replace(loopHead, (head) => (isGridStride(head) ? '' : 'loop')).split(' ');
  let depth = 0;
  let loopDepth: number | null = null;
  for (const [at, word] of words.entries()) {
    if (word === 'loop' && loopDepth !== null) return true;
    if (word === 'loop') loopDepth = depth;
    if (word === '{') depth++;
    if (word === '}') depth--;
    const endsStatement = (word === '}' || word === ';') && words[at + 1] !== 'else';
    if (endsStatement && depth === loopDepth) loopDepth = null;
  }
  return false;
}

const doesNothing: KernelTraits = {
  inputs: 0,
  updated: 0,
  combines: false,
  multiplies: false,
  isPlanar: false,
  isSpatial: false,
};

/** Works out a kernel's traits from the words of its body. Null if the text does not show how it reaches memory. */
export function traitsOf(body: string[], parameters: KernelParameter[]): KernelTraits | null {
  const isEmpty = body.length <= 1;
  // A kernel that only launches others does nothing itself. Those others are judged separately.
  const onlyLaunches = body.includes('<<<') && !body.includes('[');
  if (isEmpty || onlyLaunches) return doesNothing;
  const uses = arrayUses(body, parameters);
  if (!uses) return null;
  const isLocal = (name: string): boolean =>
    body.some((word, at) => {
      const type = body[at - 1] ?? '';
      return word === name && body[at + 1] === '[' && identifier.test(type) && !notTypes.test(type);
    });
  const global = [...uses].filter(([name]) => !isLocal(name)).map(([, use]) => use);
  // A kernel with no array but its total, such as a numerical integral, has no data to solve a task on.
  if (global.length > 0 && global.every(({ onlyCollects }) => onlyCollects)) return doesNothing;
  const read = global.filter(({ reads }) => reads.size > 0);
  const code = body.join(' ');
  const arithmetic = dataStatements(code).join(';');
  const hasLoop = code.match(loopHead)?.some((head) => !isGridStride(head)) ?? false;
  const mostSubscripts = Math.max(0, ...[...uses.values()].map(({ reads }) => reads.size));
  const usesAxis = (axis: string): boolean => body.some((word, at) => builtIn.test(word) && body[at + 2] === axis);
  const addsIntoOne = /(\* \w+|\[ (0|blockIdx \. x) \]) (\+=|= [^;]*\+)/.test(code);
  return {
    inputs: read.filter(({ isWritten }) => !isWritten).length,
    updated: read.filter(({ isWritten }) => isWritten).length,
    combines:
      /\batomic(?!Min|Max)|__shfl|__reduce|\breduce\b/.test(code) || hasLoop || addsIntoOne || mostSubscripts > 1,
    multiplies: /(\[\]|\)|\w) \*=? |\bfmaf?\b/.test(arithmetic.replace(/\b\w+ \. [xyz] \* |\* \w+ \. [xyz]\b/g, '')),
    isPlanar:
      usesAxis('y') || /\w [%/] [a-z]/i.test(code) || hasNestedLoops(code) || read.some(({ reads }) => reads.size > 3),
    isSpatial: usesAxis('z'),
  };
}
