import type { Node } from 'web-tree-sitter';

/** A simple statement, or the head of a loop or a branch. */
export interface Statement {
  line: number;
  column: number;
  /** The statement's tokens with variables and literals blanked, so that layout and naming make no difference. */
  shape: string;
  /** The statement ends in a semicolon, and holds no other statement. */
  isSimple: boolean;
  /** The statement tests for a failed CUDA call, or reports one. */
  handlesError: boolean;
}

const simpleTypes = ['expression_statement', 'declaration', 'return_statement'];
const compoundTypes = ['if_statement', 'for_statement', 'for_range_loop', 'while_statement', 'switch_statement'];

const longestStatement = 1000;
const token = /\/\/.*|\/\*[\s\S]*?\*\/|"(?:\\.|[^"\\])*"|\d[\w.]*|[\p{L}_][\p{L}\w]*|\S/gu;
const isWord = (text: string): boolean => /^[\p{L}_]/u.test(text);

function shapeOf(code: string): string {
  const tokens = (code.slice(0, longestStatement).match(token) ?? []).filter((text) => !/^\/[/*]/.test(text));
  return tokens
    .map((text, i) => {
      if (/^["\d]/.test(text)) return '0';
      const isCalled = tokens[i + 1] === '(' || (tokens[i + 1] === '<' && tokens[i + 2] === '<');
      return isWord(text) && !isCalled ? '_' : text;
    })
    .join(' ');
}

const bodyOf = (node: Node): Node | null => node.childForFieldName('body') ?? node.childForFieldName('consequence');

/** The statements of a function's body in order. `source` is the text of its file. */
export function statementsIn(body: Node, source: string): Statement[] {
  const statements: Statement[] = [];
  let headEnd = 0;
  let handlerEnd = 0;
  for (const node of body.descendantsOfType([...simpleTypes, ...compoundTypes])) {
    // The `int i = 0;` of a loop belongs to its head.
    if (node.startIndex < headEnd) continue;
    const isSimple = simpleTypes.includes(node.type);
    const end = isSimple ? node.endIndex : (bodyOf(node)?.startIndex ?? node.endIndex);
    const code = source.slice(node.startIndex, end);
    if (!isSimple) headEnd = end;
    if (node.type === 'if_statement' && /!=\s*cudaSuccess|cudaSuccess\s*!=/.test(code)) {
      handlerEnd = Math.max(handlerEnd, bodyOf(node)?.endIndex ?? 0);
    }
    if (code === ';') continue;
    statements.push({
      line: node.startPosition.row + 1,
      column: node.startPosition.column,
      shape: shapeOf(code),
      isSimple,
      handlesError: node.startIndex < handlerEnd,
    });
  }
  return statements;
}

/** The rubric asks for every call to be checked, so those checks never count towards long, repeated or crammed code. */
export const withoutErrorHandling = (statements: Statement[]): Statement[] =>
  statements.filter(({ handlesError }) => !handlesError);
