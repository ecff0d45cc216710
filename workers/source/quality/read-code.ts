import type { Node, Tree } from 'web-tree-sitter';
import { parseCuda } from '../cuda/parse-cuda.ts';
import { type Token, tokensOf } from '../cuda/tokens.ts';
import { type Statement, statementsIn } from './statements.ts';

export interface DefinedFunction {
  name: string;
  line: number;
  endLine: number;
  isKernel: boolean;
  isStatic: boolean;
  /** Not a method, a constructor or an operator, which can be called without being named. */
  isPlain: boolean;
  statements: Statement[];
}

export interface DeclaredName {
  name: string;
  line: number;
  isFunction: boolean;
}

/** Code behind a condition that never holds. */
export interface DisabledBlock {
  line: number;
  lines: number;
  statements: number;
}

/** What the checks need from one file's syntax tree, which does not outlive the parse. */
export interface Code {
  file: string;
  tokens: Token[];
  functions: DefinedFunction[];
  /** The statements of all the file's functions. */
  statements: Statement[];
  /** Functions, parameters and variables, without loop counters. */
  names: DeclaredName[];
  /** The name in each prototype. */
  prototypes: string[];
  disabled: DisabledBlock[];
}

const lineOf = (node: Node): number => node.startPosition.row + 1;

/** Follows `*a[3] = …` or `f(…)` down to the name. */
function declaredBy(declarator: Node | null): Node | null {
  let node = declarator;
  while (node?.type.endsWith('_declarator')) node = node.childForFieldName('declarator') ?? node.lastNamedChild;
  return node;
}

function readFunction(node: Node, source: string): DefinedFunction[] {
  const name = declaredBy(node.childForFieldName('declarator'));
  const body = node.childForFieldName('body');
  if (!name || !body) return [];
  const specifiers = source.slice(node.startIndex, name.startIndex);
  return [
    {
      name: name.text,
      line: lineOf(name),
      endLine: node.endPosition.row + 1,
      isKernel: specifiers.includes('__global__'),
      isStatic: /\bstatic\b/.test(specifiers),
      isPlain: name.type === 'identifier' && node.childForFieldName('type') !== null,
      statements: statementsIn(body, source),
    },
  ];
}

/**
 * Leaves out the nodes that lie inside another, such as the methods of a local class, whose statements would count
 * twice.
 */
function outermost(nodes: Node[]): Node[] {
  let end = 0;
  return nodes.filter((node) => {
    if (node.startIndex < end) return false;
    end = node.endIndex;
    return true;
  });
}

function variablesIn(root: Node): DeclaredName[] {
  const loopStarts = new Set(
    root.descendantsOfType('for_statement').map((loop) => loop.childForFieldName('initializer')?.id),
  );
  return root
    .descendantsOfType(['declaration', 'parameter_declaration'])
    .filter((declaration) => !loopStarts.has(declaration.id))
    .flatMap((declaration) => declaration.childrenForFieldName('declarator'))
    .flatMap((declarator) => declaredBy(declarator) ?? [])
    .filter((name) => name.type === 'identifier')
    .map((name) => ({ name: name.text, line: lineOf(name), isFunction: false }));
}

function prototypesIn(root: Node): string[] {
  return root.namedChildren
    .filter((node) => node.type === 'declaration')
    .flatMap((declaration) => declaration.childrenForFieldName('declarator'))
    .filter((declarator) => declarator.type === 'function_declarator')
    .flatMap((declarator) => declaredBy(declarator)?.text ?? []);
}

const neverHolds = (branch: Node): boolean =>
  /^\(?\s*(0|false)\s*\)?$/.test(branch.childForFieldName('condition')?.text ?? '');

function disabledBlock(branch: Node, source: string): DisabledBlock {
  const end = branch.childForFieldName('alternative')?.startIndex ?? branch.endIndex;
  const text = source.slice(branch.startIndex, end);
  return { line: lineOf(branch), lines: text.trim().split('\n').length, statements: text.split(';').length - 1 };
}

function readTree(file: string, source: string, tree: Tree): Code {
  const root = tree.rootNode;
  const disabledBranches = outermost(root.descendantsOfType(['preproc_if', 'if_statement']).filter(neverHolds));
  const disabled = disabledBranches.map((branch) => disabledBlock(branch, source));
  const isLive = ({ line }: { line: number }): boolean =>
    !disabled.some((block) => line > block.line && line < block.line + block.lines - 1);

  const definitions = outermost(root.descendantsOfType('function_definition'));
  const functions = definitions.flatMap((node) => readFunction(node, source)).filter(isLive);
  const functionNames = functions.map(({ name, line }) => ({ name, line, isFunction: true }));
  return {
    file,
    tokens: tokensOf(tree),
    functions,
    statements: functions.flatMap(({ statements }) => statements),
    names: [...functionNames, ...variablesIn(root).filter(isLive)],
    prototypes: prototypesIn(root),
    disabled,
  };
}

/** Null for a file that takes too long to parse. */
export const readCode = (file: string, source: string): Promise<Code | null> =>
  parseCuda(source, (tree) => readTree(file, source, tree));
