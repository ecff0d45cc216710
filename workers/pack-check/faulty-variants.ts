// Makes copies of a source file that each have one usual fault in a kernel.
import type { Node } from 'web-tree-sitter';
import type { FaultName } from '../../core/messages/service/authoring.ts';
import { findKernels } from '../source/cuda/find-kernels.ts';
import { parseCuda } from '../source/cuda/parse-cuda.ts';
import { tokensOf } from '../source/cuda/tokens.ts';
import { interleaved } from './seeded-order.ts';

export interface FaultyVariant {
  fault: FaultName;
  line: number;
  /** The changed piece of code, before and after. */
  before: string;
  after: string;
  /** The whole file, whose lines keep their numbers. */
  source: string;
}

/** Gives the faulty text for a node, or null where the fault does not apply. */
type Operator = (node: Node, parameters: string[]) => string | null;

const field = (node: Node, name: string): string => node.childForFieldName(name)?.text ?? '';

function isInside(node: Node, test: (ancestor: Node) => boolean): boolean {
  return node.parent !== null && (test(node.parent) || isInside(node.parent, test));
}

const isInSubscript = (node: Node): boolean => isInside(node, ({ type }) => type === 'subscript_argument_list');

function isInCondition(node: Node): boolean {
  return isInside(node, (ancestor) => {
    const isChoice = ancestor.type === 'if_statement' || ancestor.type === 'conditional_expression';
    return isChoice && node.endIndex <= (ancestor.childForFieldName('condition')?.endIndex ?? 0);
  });
}

/** Only arithmetic on an array's elements is changed, since other arithmetic may decide when a loop ends. */
const swappedOperator: Operator = (node) => {
  const swaps: Record<string, string> = { '+': '-', '-': '+', '*': '+', '/': '*', '+=': '-=', '-=': '+=' };
  const swapped = swaps[field(node, 'operator')];
  const isArithmetic = node.type === 'binary_expression' || node.type === 'assignment_expression';
  if (!isArithmetic || !swapped || !node.text.includes('[') || isInSubscript(node)) return null;
  return `${field(node, 'left')} ${swapped} ${field(node, 'right')}`;
};

/** The one fault whose size is known, and so the one that shows whether a tolerance is too loose. */
const scaledResult: Operator = (node, parameters) => {
  const isToParameter = (target: string): boolean => parameters.includes(/\w+/.exec(target)?.[0] ?? '');
  if (node.type === 'assignment_expression') {
    const target = field(node, 'left');
    const isStore = /[[*]/.test(target) && isToParameter(target);
    return isStore ? `${target} ${field(node, 'operator')} 1.05f * (${field(node, 'right')})` : null;
  }
  const [address, value] = atomicArguments(node);
  return address && value && isToParameter(address) ? `atomicAdd(${address}, 1.05f * (${value}))` : null;
};

function atomicArguments(node: Node): string[] {
  if (node.type !== 'call_expression' || field(node, 'function') !== 'atomicAdd') return [];
  return node.childForFieldName('arguments')?.namedChildren.map((argument) => argument?.text ?? '') ?? [];
}

const plainAdd: Operator = (node) => {
  const [address, value] = atomicArguments(node);
  return address && value ? `(*(${address}) += ${value})` : null;
};

/** Moves an upper bound, whether it is written as `if (i < n)` or as `if (i >= n) return`. */
function movingBound(by: string): Operator {
  return (node) => {
    const isBound = ['<', '>='].includes(field(node, 'operator')) && field(node, 'right') !== '0';
    return node.type === 'binary_expression' && isBound && isInCondition(node) ? `${node.text} ${by}` : null;
  };
}

const lateLoopStart: Operator = (node) => {
  const startsLoop = node.type === 'init_declarator' && node.parent?.parent?.type === 'for_statement';
  return startsLoop ? `${node.text} + 1` : null;
};

const shiftedSubscript: Operator = (node) =>
  node.type === 'subscript_expression' ? node.text.replace(/\]$/, ' + 1]') : null;

/** The faults that say most about a pack come first, since only the first few are tried. */
const operators: [FaultName, Operator][] = [
  ['scaled-result', scaledResult],
  ['narrowed-guard', movingBound('- 1')],
  ['swapped-operator', swappedOperator],
  [
    'dropped-barrier',
    (node) => (node.type === 'call_expression' && node.text === '__syncthreads()' ? '(void)0' : null),
  ],
  ['plain-add-for-atomic', plainAdd],
  ['late-loop-start', lateLoopStart],
  ['widened-guard', movingBound('+ 1')],
  ['shifted-subscript', shiftedSubscript],
  [
    'wrong-block-index',
    (node) => (node.type === 'field_expression' && /^blockIdx\.[xy]$/.test(node.text) ? '0' : null),
  ],
];

function nodesBetween(node: Node, first: number, last: number): Node[] {
  const [from, to] = [node.startPosition.row + 1, node.endPosition.row + 1];
  if (to < first || from > last) return [];
  const inner = node.namedChildren.flatMap((child) => (child ? nodesBetween(child, first, last) : []));
  return from >= first && to <= last ? [node, ...inner] : inner;
}

const lineBreaksIn = (text: string): number => text.split('\n').length - 1;

function variantOf(source: string, node: Node, fault: FaultName, after: string): FaultyVariant {
  const lostLines = '\n'.repeat(Math.max(0, lineBreaksIn(node.text) - lineBreaksIn(after)));
  return {
    fault,
    line: node.startPosition.row + 1,
    before: node.text,
    after,
    source: source.slice(0, node.startIndex) + after + lostLines + source.slice(node.endIndex),
  };
}

/** Every variant of the kernel at this line. The kinds of fault take turns, so any start of the list is varied. */
export async function faultyVariantsOf(source: string, line: number): Promise<FaultyVariant[]> {
  const variants = await parseCuda(source, (tree) => {
    const kernel = findKernels(tokensOf(tree)).find((one) => one.hasBody && one.line <= line && line <= one.endLine);
    if (!kernel) return [];
    const nodes = nodesBetween(tree.rootNode, kernel.line, kernel.endLine);
    const parameters = nodes
      .filter(({ type }) => type === 'parameter_declaration')
      .flatMap(({ text }) => /(\w+)\s*(\[.*)?$/s.exec(text)?.[1] ?? []);
    return interleaved(
      operators.map(([fault, operator]) =>
        nodes.flatMap((node) => {
          const after = operator(node, parameters);
          return after === null ? [] : [variantOf(source, node, fault, after)];
        }),
      ),
    );
  });
  return variants ?? [];
}
