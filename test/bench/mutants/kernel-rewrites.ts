// Other ways to write the same kernel. Several may be applied to one program, always in the order of this table.
import {
  anyOf,
  atEachSite,
  editRegion,
  forLoop,
  globalIndex,
  inKernel,
  inKernelBody,
  launchArgumentsOf,
  type Operator,
  parametersOf,
  replacing,
  textOf,
  withLaunchArguments,
  withParameters,
} from './sites.ts';

/** The kernel's comment and signature. What is put before them leaves the comment with its kernel. */
const kernelHeading = /^\/\/.*\n__global__ /m;

const beforeKernel = (source: string, text: string): string =>
  editRegion(source, kernelHeading, (heading) => `${text}\n${heading}`);

/** Replaces every match in the kernel's body. */
function throughout(pattern: RegExp, replacement: string): Operator {
  return (source) => [editRegion(source, inKernelBody, (body) => body.replace(new RegExp(pattern, 'gm'), replacement))];
}

/** A thread must not leave before a barrier, so kernels that have one are not changed. */
const earlyReturn: Operator = (source) =>
  source.includes('__syncthreads')
    ? []
    : atEachSite(source, inKernelBody, /^ {2}if \((.*)\) \{\n([\s\S]*)^ {2}\}\n/, (_, condition, body) => {
        const outside = condition.replaceAll(' < ', ' >= ').replaceAll(' && ', ' || ');
        return [`  if (${outside}) {\n    return;\n  }\n${body.replace(/^ {2}/gm, '')}`];
      });

const gridStrideLoop = replacing(
  inKernelBody,
  /int (\w+) = (blockIdx.*);\n {2}if \((\1 < \w+)\) \{/,
  (_, i, first, test) => [`for (int ${i} = ${first}; ${test}; ${i} += blockDim.x * gridDim.x) {`],
);

const whileLoop = replacing(inKernelBody, forLoop, (_, indent, start, test, step, body) => [
  `${indent}${start};\n${indent}while (${test}) {\n${body}${indent}  ${step};\n${indent}}\n`,
]);

const indexFunction: Operator = (source) => {
  const call = editRegion(source, inKernelBody, (body) =>
    body.replace(new RegExp(globalIndex, 'g'), 'gridPosition(blockIdx.$1, blockDim.$1, threadIdx.$1)'),
  );
  const definition =
    '__device__ int gridPosition(int group, int size, int member) {\n  return group * size + member;\n}\n';
  return call === source ? [] : [beforeKernel(call, definition)];
};

/** Two array elements that are added or multiplied. The groups are the first, the operator and the second. */
const arithmetic = /(\w+(?:\[[^\]]+\])+) ([+*]) (\w+(?:\[[^\]]+\])+)/;

const arithmeticFunction: Operator = (source) => {
  const operator = arithmetic.exec(textOf(source, inKernelBody))?.[2];
  const name = operator === '+' ? 'plus' : 'times';
  const definition = `__device__ float ${name}(float p, float q) {\n  return p ${operator} q;\n}\n`;
  const calls = atEachSite(source, inKernelBody, arithmetic, (_, first, _operator, second) => [
    `${name}(${first}, ${second})`,
  ]);
  return calls.map((call) => beforeKernel(call, definition));
};

/** Reverses or rotates the parameters, and the launch's arguments with them. */
const reorderedParameters: Operator = (source) => {
  const parameters = parametersOf(source);
  const args = launchArgumentsOf(source);
  const rotations = parameters.map((_, by) => (list: string[]) => [...list.slice(by), ...list.slice(0, by)]);
  const orders = [(list: string[]) => list.toReversed(), ...rotations];
  return orders.map((order) => withLaunchArguments(withParameters(source, order(parameters)), order(args)));
};

const unusedParameter: Operator = (source) => {
  const parameters = parametersOf(source);
  const args = launchArgumentsOf(source);
  const extras = { 'int verbosity': '0', 'int runNumber': '7', 'bool debug': 'false', 'float* trace': 'nullptr' };
  return Object.entries(extras).flatMap(([parameter, arg]) => [
    withLaunchArguments(withParameters(source, [...parameters, parameter]), [...args, arg]),
    withLaunchArguments(withParameters(source, [parameter, ...parameters]), [arg, ...args]),
  ]);
};

function changingParameters(change: (parameter: string) => string): Operator {
  return (source) => [withParameters(source, parametersOf(source).map(change))];
}

/** A convolution steps to negative coordinates, which need a signed type. */
const unsignedIndexes: Operator = (source, task) =>
  task === 'convolution'
    ? []
    : ['size_t', 'unsigned'].map((type) => editRegion(source, inKernel, (text) => text.replace(/\bint\b/g, type)));

const kernelTemplate: Operator = (source) => [
  editRegion(source, inKernel, (text) => `template <typename Real>\n${text.replace(/\bfloat\b/g, 'Real')}`).replace(
    '<<<',
    '<float><<<',
  ),
];

export const kernelRewrites: Record<string, Operator> = {
  'early-return': earlyReturn,
  'grid-stride-loop': gridStrideLoop,
  'while-loop': whileLoop,
  'unrolled-loop': replacing(inKernelBody, /^ +for \(.* (?:TILE|SIDE|RADIUS); \w+\+\+/, (loop) => [
    `#pragma unroll\n${loop}`,
  ]),
  'device-function': anyOf(indexFunction, arithmeticFunction),
  'commuted-operands': anyOf(
    throughout(arithmetic, '$3 $2 $1'),
    throughout(globalIndex, 'threadIdx.$1 + blockDim.$1 * blockIdx.$1'),
    throughout(/(\w+) < (\w+)/, '$2 > $1'),
  ),
  'spelled-out-sum': throughout(/^( +)(\S+) \+= /, '$1$2 = $2 + '),
  'shift-for-division': throughout(/\/(=?) 2\b/, '>>$1 1'),
  'pointer-arithmetic': throughout(/(?<!float )\b(\w+)\[([^\]]+)\](?!\[)/, '*($1 + $2)'),
  'extra-barrier': replacing(inKernelBody, /^ +__syncthreads\(\);\n/, (barrier) => [barrier + barrier]),
  // The extra column is the usual way to avoid bank conflicts.
  'padded-tiles': throughout(/(__shared__ .*\[\w+)\];/, '$1 + 1];'),
  'reordered-parameters': reorderedParameters,
  'unused-parameter': unusedParameter,
  qualifiers: anyOf(
    changingParameters((parameter) => parameter.replace('* ', '* __restrict__ ')),
    changingParameters((parameter) => parameter.replace(/^int /, 'const int ')),
    changingParameters((parameter) => parameter.replace(/^const /, '')),
  ),
  'unsigned-indexes': unsignedIndexes,
  'launch-bounds': replacing(inKernel, /__global__ void /, (start) => [`${start}__launch_bounds__(256) `]),
  template: kernelTemplate,
};
