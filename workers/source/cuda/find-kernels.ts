import type { KernelTraits } from '../../programs/kernel-traits.ts';
import { isExplanatory } from './explanatory-comment.ts';
import { type KernelParameter, traitsOf } from './kernel-traits.ts';
import type { Token } from './tokens.ts';

export interface KernelDeclaration {
  name: string;
  line: number;
  endLine: number;
  commented: boolean;
  parameters: string[];
  traits: KernelTraits | null;
  /** False for a prototype. */
  hasBody: boolean;
}

/** The traits of a longer kernel are not worked out. The limit is far above any student's kernel. */
const mostWords = 4000;

const attributes = /^(__launch_bounds__|__cluster_dims__|__maxnreg__|__attribute__|__declspec|__align__)$/;
const identifier = /^[\p{L}_$][\p{L}\d_$]*$/u;

/** The index of the bracket that closes the one at `start`, or the last index if none does. */
function closing(code: Token[], start: number, open: string, close: string): number {
  let depth = 0;
  for (let i = start; i < code.length; i++) {
    if (code[i]?.text === open) depth++;
    if (code[i]?.text === close && --depth === 0) return i;
  }
  return code.length - 1;
}

/** A parameter's name is its last word before any `[` or default value. */
function parametersOf(code: Token[], name: Token): KernelParameter[] {
  const open = code.findIndex(({ text }, i) => text === '(' && i > code.indexOf(name));
  const list = code
    .slice(open + 1, closing(code, open, '(', ')'))
    .map(({ text }) => text)
    .join(' ');
  return list
    .replace(/<[^<>]*>/g, '')
    .split(',')
    .map((parameter) => {
      const words = parameter
        .replace(/[[=].*/, '')
        .trim()
        .split(' ');
      return { name: words.at(-1) ?? '', isPointer: /[*[]/.test(parameter) };
    });
}

/** Reads one declaration from the code tokens between its `__global__` and the next kernel's. */
function readDeclaration(code: Token[]): { name: Token; end: Token; hasBody: boolean } | null {
  let name: Token | undefined;
  let candidate: Token | undefined;
  let previous = '';
  for (let i = 0; i < code.length; i++) {
    const token = code[i];
    if (!token) break;
    if (token.text === ';') return name ? { name, end: token, hasBody: false } : null;
    if (token.text === '{')
      return name ? { name, end: code[closing(code, i, '{', '}')] ?? token, hasBody: true } : null;
    if (token.text === '<') i = closing(code, i, '<', '>');
    else if (token.text === '(') {
      // The last name wins, since a macro for an attribute can come first.
      if (!attributes.test(previous) && previous !== 'noexcept') name = candidate;
      i = closing(code, i, '(', ')');
    } else if (identifier.test(token.text)) candidate = token;
    previous = token.text;
  }
  return null;
}

/** Comments from the end of the previous declaration up to `at`, if they reach down to this one. */
function leadingComments(tokens: Token[], at: number): Token[] {
  const comments: Token[] = [];
  let below = tokens[at]?.line ?? 0;
  for (let i = at - 1; i >= Math.max(0, at - 200); i--) {
    const token = tokens[i];
    if (!token || below - token.endLine > 3) break;
    if (!token.isComment && /^[;{}]$|^#\s*(include|define)/.test(token.text)) {
      return comments.filter((comment) => comment.line > token.endLine);
    }
    if (token.isComment) comments.push(token);
    below = token.line;
  }
  return comments;
}

export function findKernels(tokens: Token[]): KernelDeclaration[] {
  // A kernel with a mistyped qualifier still counts, or its task would be reported as missing.
  const starts = tokens.flatMap((token, i) => (/^_+global_+(void)?$/.test(token.text) ? [i] : []));
  return starts.flatMap((start, n) => {
    const stretch = tokens.slice(start + 1, starts[n + 1]);
    const code = stretch.filter((token) => !token.isComment);
    const found = readDeclaration(code);
    if (!found) return [];
    const inside = stretch.filter((token) => token.isComment && token.line <= found.end.line);
    const commented = [...leadingComments(tokens, start), ...inside].some(({ text }) => isExplanatory(text));
    const parameters = parametersOf(code, found.name);
    const bodyStart = code.findIndex(({ text }) => text === '{');
    const body = code.slice(bodyStart, code.indexOf(found.end)).map(({ text }) => text);
    return [
      {
        name: found.name.text,
        line: found.name.line,
        endLine: found.end.line,
        commented,
        parameters: parameters.map(({ name }) => name),
        traits: found.hasBody && body.length <= mostWords ? traitsOf(body, parameters) : null,
        hasBody: found.hasBody,
      },
    ];
  });
}
