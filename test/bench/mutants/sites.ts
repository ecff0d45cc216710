// Finds the parts of a program's text that operators change. It relies on the layout that programs.ts describes.
import type { TaskId } from '../../../core/evidence/evidence.ts';

/** Gives every text that one kind of change can make of a program. With no site for it, there are none. */
export type Operator = (source: string, task: TaskId) => string[];

/** Each region is a pattern that matches its text once. */
export const inKernel = /^__global__ .*\{\n[\s\S]*?^\}\n/m;
export const inKernelBody = /(?<=^__global__ .*\{\n)[\s\S]*?(?=^\}\n)/m;
export const inMain = /^int main\(\) \{\n[\s\S]*?^\}\n/m;
export const anywhere = /[\s\S]+/;

export const textOf = (source: string, region: RegExp): string => region.exec(source)?.[0] ?? '';

export const editRegion = (source: string, region: RegExp, edit: (text: string) => string): string =>
  source.replace(region, (text) => edit(text));

/** Gives the alternatives for one match. Its arguments are the matched text and then each group. */
type Alternatives = (matched: string, ...groups: string[]) => string[];

/** One text for each alternative at each match of `pattern` in the region. Each differs from `source` in one place. */
export function atEachSite(source: string, region: RegExp, pattern: RegExp, alternatives: Alternatives): string[] {
  const found = region.exec(source);
  if (!found) return [];
  return [...found[0].matchAll(new RegExp(pattern, 'gm'))].flatMap((site) => {
    const start = found.index + site.index;
    const before = source.slice(0, start);
    const after = source.slice(start + site[0].length);
    const groups = site.slice(1).map((group) => group ?? '');
    return alternatives(site[0], ...groups).map((replacement) => before + replacement + after);
  });
}

/** The operator that `atEachSite` describes, for a change that needs to know nothing else about the program. */
export function replacing(region: RegExp, pattern: RegExp, alternatives: Alternatives): Operator {
  return (source) => atEachSite(source, region, pattern, alternatives);
}

/** An operator with the sites of all of these. */
export function anyOf(...operators: Operator[]): Operator {
  return (source, task) => operators.flatMap((operator) => operator(source, task));
}

/** No argument or parameter in these programs holds a comma of its own. */
export const splitList = (list: string): string[] => list.split(', ');

/** A checked call to the runtime, on a line of its own. The groups are the checker, the function and its arguments. */
export const checkedCall = (functions: string): RegExp =>
  new RegExp(`^  (\\w+)\\((${functions})\\((.*)\\)\\);\\n`, 'm');

/** Changes the arguments of each checked call to one of these functions. */
export function changingArguments(functions: string, alternatives: (args: string[]) => string[][]): Operator {
  return replacing(inMain, checkedCall(functions), (_, checker, name, list) =>
    alternatives(splitList(list)).map((args) => `  ${checker}(${name}(${args.join(', ')}));\n`),
  );
}

/** The name of the macro or function that this program checks its calls with. */
export const checkerOf = (source: string): string => checkedCall('cuda\\w+').exec(source)?.[1] ?? '';

/** The launch, with the check that follows it. */
export const checkedLaunch = /^ {2}\S+<<<.*\n.*cuda\w+LastError.*\n/m;

const parameterList = /(?<=^__global__ .*\()[^()]*(?=\) \{$)/m;
const argumentList = /(?<=>>>\().*(?=\);$)/m;

export const parametersOf = (source: string): string[] => splitList(textOf(source, parameterList));
export const launchArgumentsOf = (source: string): string[] => splitList(textOf(source, argumentList));

export const withParameters = (source: string, parameters: string[]): string =>
  editRegion(source, parameterList, () => parameters.join(', '));
export const withLaunchArguments = (source: string, args: string[]): string =>
  editRegion(source, argumentList, () => args.join(', '));

export const isInput = (parameter: string): boolean => parameter.startsWith('const float*');
export const isOutput = (parameter: string): boolean => parameter.startsWith('float*');
export const isSize = (parameter: string): boolean => parameter.startsWith('int ');

/** A `for` loop. The groups are its indentation, the three parts of its header, and its body. */
export const forLoop = /^( +)for \((.*); (.*); (.*)\) \{\n([\s\S]*?)^\1\}\n/m;

/** A thread's index in the grid. The group is the axis. */
export const globalIndex = /blockIdx\.([xy]) \* blockDim\.\1 \+ threadIdx\.\1/;

/** A division that rounds up. The groups are the size and the divisor. */
export const roundedUp = /\((\w+) \+ (\w+) - 1\) \/ \2/;
