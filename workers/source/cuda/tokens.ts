import type { Node, Tree } from 'web-tree-sitter';

export interface Token {
  text: string;
  isComment: boolean;
  line: number;
  endLine: number;
}

const atomic = new Set(['string_literal', 'raw_string_literal', 'char_literal', 'preproc_include']);

/** The part of an `#if 0` that is compiled, or undefined for any other node. */
function liveBranch(node: Node): Node | null | undefined {
  return node.childForFieldName('condition')?.text === '0' ? node.childForFieldName('alternative') : undefined;
}

/**
 * The leaves of a tree in order, without what `#if 0` disables. A syntax error spoils the shape of a tree, but not its
 * leaves.
 */
export function tokensOf(tree: Tree): Token[] {
  const tokens: Token[] = [];
  const cursor = tree.walk();
  let disabledUntil = 0;
  for (let more = true; more; ) {
    const type = cursor.nodeType;
    if (type === 'preproc_if' && cursor.startIndex >= disabledUntil) {
      const live = liveBranch(cursor.currentNode);
      if (live !== undefined) disabledUntil = live?.startIndex ?? cursor.endIndex;
    }
    if (!atomic.has(type) && cursor.gotoFirstChild()) continue;
    const text = cursor.nodeText.trim();
    if (text !== '' && cursor.startIndex >= disabledUntil) {
      const line = cursor.startPosition.row + 1;
      tokens.push({ text, isComment: type === 'comment', line, endLine: line + text.split('\n').length - 1 });
    }
    while (more && !cursor.gotoNextSibling()) more = cursor.gotoParent();
  }
  cursor.delete();
  return tokens;
}
