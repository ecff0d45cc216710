import type { Node } from 'web-tree-sitter';
import { parseCuda } from '../../../source/cuda/parse-cuda.ts';

interface Jump {
  from: number;
  to: number;
  line: number;
  label: string;
  /** What follows the label, to the end of the function, on one line. */
  ending: string;
}

const longestEnding = 4000;
const mostJumps = 200;

/**
 * Whether a statement declares an initialised local variable. A jump over any other declaration is valid, and is left
 * alone.
 */
const initialises = ({ type, namedChildren }: Node): boolean =>
  type === 'declaration' &&
  namedChildren.some((part) => part?.type === 'init_declarator') &&
  !namedChildren.some((part) => part?.type === 'storage_class_specifier');

function jumpsOverDeclarations(definition: Node): Jump[] {
  const statements = definition.childForFieldName('body')?.namedChildren.filter((node) => node !== null) ?? [];
  const last = statements.findLastIndex(({ type }) => type === 'labeled_statement');
  const label = statements[last]?.childForFieldName('label')?.text;
  const declared = statements.slice(0, last).findLast(initialises);
  if (!label || !declared) return [];
  const ending = statements
    .slice(last)
    .map(({ text }) => text.replace(/("(?:\\.|[^"\\])*")|\/\/.*|\/\*[\s\S]*?\*\//g, '$1').replace(/\s*\n\s*/g, ' '))
    .join(' ')
    .replace(/^\w+\s*:/, '');
  if (ending.length > longestEnding || /#|\bgoto\b/.test(ending)) return [];
  const returns = statements.slice(last).some(({ text }) => /^(\w+\s*:\s*)?return\b/.test(text));
  const returnStatement = definition.childForFieldName('type')?.text === 'void' ? 'return;' : 'return {};';
  const leave = returns ? '' : returnStatement;
  return definition
    .descendantsOfType('goto_statement')
    .filter((jump) => jump !== null)
    .filter((jump) => jump.childForFieldName('label')?.text === label && jump.endIndex <= declared.startIndex)
    .filter(({ startPosition, endPosition }) => startPosition.row === endPosition.row)
    .map(({ startIndex, endIndex, startPosition }) => ({
      from: startIndex,
      to: endIndex,
      line: startPosition.row + 1,
      label,
      ending: `{${ending} ${leave}}`,
    }));
}

/**
 * Visual Studio's CUDA template leaves through `goto Error`, and its compiler lets that jump over a declaration, which
 * ours refuses. Each such jump becomes a copy of the clean-up that it led to. Every line keeps its number.
 */
export async function withoutForwardJumps(
  text: string,
): Promise<{ text: string; first: Pick<Jump, 'line' | 'label'> } | null> {
  if (!/\bgoto\b/.test(text)) return null;
  const found = await parseCuda(text, ({ rootNode }) =>
    rootNode.descendantsOfType('function_definition').flatMap((node) => (node ? jumpsOverDeclarations(node) : [])),
  );
  const jumps = found?.slice(0, mostJumps).sort((a, b) => a.from - b.from) ?? [];
  const [first] = jumps;
  if (!first) return null;
  return {
    first,
    text: jumps.reduceRight((all, { from, to, ending }) => all.slice(0, from) + ending + all.slice(to), text),
  };
}
