import { countBy } from 'es-toolkit';
import type { Node, Tree } from 'web-tree-sitter';
import { parseCuda } from '../../source/cuda/parse-cuda.ts';
import { tokensOf } from '../../source/cuda/tokens.ts';
import type { SourceText } from '../../source/quality/check-tidiness.ts';

export interface Word {
  text: string;
  file: string;
  line: number;
}

/** Whole lines of a file that may never run: a function with its name, or the body of an `if (false)` with none. */
interface Stretch {
  file: string;
  from: number;
  to: number;
  name: string | null;
}

const isQuotedOrIncluded = /^(\w{0,3}["']|#\s*include)/;
const quotedInMacro = /"(\\.|[^"\\])*"|\/\/.*/g;

function wordsIn(tree: Tree, file: string): Word[] {
  return tokensOf(tree)
    .filter(({ isComment, text }) => !isComment && !isQuotedOrIncluded.test(text))
    .flatMap(({ text, line }) =>
      (text.replace(quotedInMacro, '').match(/\w+/g) ?? []).map((word) => ({ text: word, file, line })),
    );
}

function stretchesIn(tree: Tree, file: string): Stretch[] {
  const stretch = (node: Node, name: string | null): Stretch => ({
    file,
    from: node.startPosition.row + 1,
    to: node.endPosition.row + 1,
    name,
  });
  // Methods are left alone, since constructors and operators are called without being named.
  const functions = tree.rootNode.descendantsOfType('function_definition').flatMap((node) => {
    const name = node.childForFieldName('declarator')?.childForFieldName('declarator');
    const isFree = name?.type === 'identifier' && node.parent?.type !== 'field_declaration_list';
    return isFree && name.text !== 'main' ? [stretch(node, name.text)] : [];
  });
  const disabled = tree.rootNode.descendantsOfType('if_statement').flatMap((node) => {
    const isNeverTrue = /^\(\s*(0|false)\s*\)$/.test(node.childForFieldName('condition')?.text ?? '');
    return isNeverTrue && !node.childForFieldName('alternative') ? [stretch(node, null)] : [];
  });
  return [...functions, ...disabled];
}

/**
 * The words of a program's source, without comments, strings, `#if 0`, `if (false)` and functions that nothing names.
 * Null if a file took too long to parse.
 */
export async function liveWords(sources: SourceText[]): Promise<Word[] | null> {
  const parsed: { words: Word[]; stretches: Stretch[] }[] = [];
  for (const { file, text } of sources) {
    const one = await parseCuda(text, (tree) => ({ words: wordsIn(tree, file), stretches: stretchesIn(tree, file) }));
    if (!one) return null;
    parsed.push(one);
  }
  const words = parsed.flatMap((one) => one.words);
  const mentions = countBy(words, ({ text }) => `=${text}`);
  const dead = parsed.flatMap((one) => one.stretches).filter(({ name }) => name === null || mentions[`=${name}`] === 1);
  return words.filter(({ file, line }) => !dead.some((one) => one.file === file && one.from <= line && line <= one.to));
}
