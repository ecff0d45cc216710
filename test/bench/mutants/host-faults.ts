// Faults around a right kernel. Where a change would leave the program right, a comment says how that site is left out.
import {
  anyOf,
  anywhere,
  atEachSite,
  changingArguments,
  checkedCall,
  checkedLaunch,
  checkerOf,
  inMain,
  isInput,
  isOutput,
  isSize,
  launchArgumentsOf,
  type Operator,
  parametersOf,
  replacing,
  roundedUp,
  splitList,
  withLaunchArguments,
} from './sites.ts';

/** The comparison with the CPU. The groups are the result, the reference and, for arrays, their length. */
const selfCheck = /^ {2}const bool ok = \w+\((\*?\w+), (\w+)(?:, (.+))?\);\n/;

const wait = checkedCall('cuda(?:Device|Stream)Synchronize');

const isDownload = (call: string): boolean => call.includes('DeviceToHost');
const isUpload = (call: string): boolean => !isDownload(call);

/** Half of the bytes, all but the last element, and the number of elements taken for a number of bytes. */
const fewerBytes = (bytes: string): string[] => [
  `${bytes} / 2`,
  `${bytes} - sizeof(float)`,
  `${bytes} / sizeof(float)`,
];

/** The arguments, once for each alternative to the one at `position`. */
function varying(args: string[], position: number, alternatives: (arg: string) => string[]): string[][] {
  return alternatives(args[position] ?? '').map((arg) => args.with(position, arg));
}

function shortCopy(goesThisWay: (call: string) => boolean): Operator {
  return anyOf(
    changingArguments('cudaMemcpy(?:Async|ToSymbol)?', (args) =>
      goesThisWay(args.join()) ? varying(args, 2, fewerBytes) : [],
    ),
    changingArguments('cudaMemcpy2D', (args) =>
      goesThisWay(args.join()) ? [...varying(args, 4, fewerBytes), ...varying(args, 5, (rows) => [`${rows} - 1`])] : [],
    ),
  );
}

function droppedCopy(goesThisWay: (call: string) => boolean): Operator {
  return replacing(inMain, checkedCall('cudaMemcpy\\w*'), (call) => (goesThisWay(call) ? [''] : []));
}

/** A plain copy back waits for the kernel by itself, so programs that use one have no site. */
const droppedWait: Operator = (source) =>
  /cudaMallocManaged|cudaMemcpyAsync/.test(source) ? atEachSite(source, inMain, wait, () => ['']) : [];

/**
 * Moves one piece of queued work to a new stream, because one of the program's own might be ordered with the rest.
 * The host still waits for both streams, so the only fault is the lost order between them.
 */
function onAnotherStream(streamArgument: RegExp): Operator {
  return (source) => {
    const check = checkerOf(source);
    const create = `  cudaStream_t side;\n  ${check}(cudaStreamCreateWithFlags(&side, cudaStreamNonBlocking));\n`;
    const finish = `  ${check}(cudaStreamSynchronize(side));\n  ${check}(cudaStreamDestroy(side));\n`;
    return atEachSite(source, inMain, streamArgument, () => ['side']).map((moved) =>
      moved.replace(/^ {2}cudaStream_t /m, `${create}$&`).replace(wait, `$&${finish}`),
    );
  };
}

/** Changes the launch for each ordered pair of parameters that `applies` accepts. */
function changingPairs(
  applies: (first: string, second: string) => boolean,
  change: (args: string[], first: number, second: number) => string[],
): Operator {
  return (source) => {
    const parameters = parametersOf(source);
    const args = launchArgumentsOf(source);
    return parameters.flatMap((first, i) =>
      parameters.flatMap((second, j) =>
        i !== j && applies(first, second) ? [withLaunchArguments(source, change(args, i, j))] : [],
      ),
    );
  };
}

/** Sums and products commute, so two inputs are never swapped with each other. */
const swappedArguments = changingPairs(
  (first, second) => (isInput(first) && isOutput(second)) || (isSize(first) && isSize(second)),
  (args, i, j) => args.with(i, args[j] ?? '').with(j, args[i] ?? ''),
);

const repeatedInput = changingPairs(
  (first, second) => isInput(first) && isInput(second),
  (args, i, j) => args.with(i, args[j] ?? ''),
);

/** A kernel may use pinned memory, so only arrays that take a plain copy, which here are pageable, are passed. */
const hostPointer: Operator = (source) => {
  const args = launchArgumentsOf(source);
  return [...source.matchAll(new RegExp(checkedCall('cudaMemcpy'), 'gm'))].map(([call, , , list = '']) => {
    const [to = '', from = ''] = splitList(list);
    const [host, device] = isDownload(call) ? [to, from] : [from, to];
    return withLaunchArguments(source, args.with(args.indexOf(device), host));
  });
};

/** Only an array that the kernel is given is freed early, and it is still freed just once. */
const earlyFree: Operator = (source) =>
  [...source.matchAll(new RegExp(checkedCall('cudaFree'), 'gm'))]
    .filter(([, , , pointer = '']) => launchArgumentsOf(source).includes(pointer))
    .map(([call]) => source.replace(call, '').replace(checkedLaunch, `${call}$&`));

/** The check then compares the reference with a copy of itself, whatever the kernel did. */
const resultFromReference = replacing(inMain, selfCheck, (check, result, reference, count) => [
  count
    ? `  for (int j = 0; j < ${count}; j++) {\n    ${result}[j] = ${reference}[j];\n  }\n${check}`
    : `  ${result} = ${reference};\n${check}`,
]);

export const hostFaults: Record<string, Operator> = {
  'short-upload': shortCopy(isUpload),
  'short-copy-back': shortCopy(isDownload),
  'dropped-upload': droppedCopy(isUpload),
  'dropped-copy-back': droppedCopy(isDownload),
  // New memory often holds zeros, but nothing promises it.
  'total-not-cleared': anyOf(
    replacing(inMain, checkedCall('cudaMemset\\w*'), () => ['']),
    replacing(inMain, /^ {2}\*\w+ = 0\.0f;\n/, (line) => ['', line.replace('0.0f', '1.0f')]),
  ),
  'dropped-wait': droppedWait,
  'dropped-stream-order': replacing(inMain, checkedCall('cudaStreamWaitEvent'), () => ['']),
  'copy-on-another-stream': onAnotherStream(/(?<=cudaMemcpyAsync\(.*, )\w+(?=\)\);$)/),
  'launch-on-another-stream': onAnotherStream(/(?<=<<<\w+, \w+, 0, )\w+(?=>>>)/),
  // A kernel that strides over its grid is right with any grid. Its program has a fixed one, and so no site.
  'truncated-grid': replacing(inMain, roundedUp, (_, size, block) => [`${size} / ${block}`]),
  'swapped-grid-axes': replacing(inMain, /(?<=dim3 grid\()(.*), (.*)(?=\);)/, (_, x, y) => [`${y}, ${x}`]),
  // A factor of 2 could turn 128 threads into 256, which the rubric accepts too.
  'wrong-block-size': replacing(anywhere, /(?<=constexpr int (?:BLOCK|BLOCK_Y|TILE) = )\d+/, (size) => [
    String(Number(size) * 4),
    String(Number(size) / 4),
  ]),
  'swapped-arguments': swappedArguments,
  'repeated-input': repeatedInput,
  'short-length': (source) =>
    parametersOf(source).flatMap((parameter, i) =>
      isSize(parameter)
        ? varying(launchArgumentsOf(source), i, (size) => [`${size} - 1`]).map((args) =>
            withLaunchArguments(source, args),
          )
        : [],
    ),
  'host-pointer': hostPointer,
  // A narrower pitched row may be padded to the same pitch, so a pitched allocation loses rows instead.
  'small-allocation': anyOf(
    changingArguments('cudaMalloc(?:Managed)?', (args) => varying(args, 1, fewerBytes)),
    changingArguments('cudaMallocPitch', (args) => varying(args, 3, (rows) => [`${rows} - 1`])),
  ),
  'small-shared-memory': replacing(inMain, /(?<=<<<\w+, \w+, )(\w+) \* sizeof\(float\)/, (bytes, count) => [
    count,
    `${bytes} / 2`,
  ]),
  // The width in bytes is not a multiple of any alignment that the runtime pads rows to.
  'pitch-ignored': replacing(inMain, /(?<=(?:>>>|cudaMemcpy2D)\(.*)\b\w+Pitch\b/, () => ['width * sizeof(float)']),
  'partial-sum-skipped': replacing(inMain, /= 0; (\w+) < blocks;/, (_, index) => [
    `= 1; ${index} < blocks;`,
    `= 0; ${index} < blocks - 1;`,
  ]),
  'result-from-reference': resultFromReference,
  // The rubric speaks of device leaks, so pinned and pageable memory are not sites.
  'dropped-free': replacing(inMain, checkedCall('cudaFree'), () => ['']),
  'double-free': replacing(inMain, checkedCall('cudaFree'), (call) => [call + call]),
  'early-free': earlyFree,
  // The rubric's top level asks for every call to be checked.
  'dropped-error-check': replacing(inMain, checkedCall('cuda\\w+'), (_, _checker, name, args) => [
    `  ${name}(${args});\n`,
  ]),
  'errors-ignored': replacing(anywhere, /status != cudaSuccess/, () => ['false']),
  'disabled-self-check': replacing(inMain, selfCheck, (check, result, reference) => [
    '  const bool ok = true;\n',
    check.replace(`(${result}, `, `(${reference}, `),
  ]),
  'loose-self-check': replacing(anywhere, /(?<=TOLERANCE = )[\de.-]+/, () => ['0.1', '0.5']),
};
