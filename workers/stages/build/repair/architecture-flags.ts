const flag = /^(-arch|--gpu-architecture|-code|--gpu-code|-gencode|--generate-code)(?:=(.*))?$/;

interface Target {
  /** The flag as the student wrote it. */
  text: string;
  numbers: number[];
  /** The architectures whose machine code the flag puts into the program. */
  cubins: number[];
  /** The architectures whose PTX the flag puts there. The driver can compile that for any later GPU. */
  ptx: number[];
}

const numbersAfter = (prefix: string, text: string) =>
  [...text.matchAll(new RegExp(`${prefix}_(\\d+)`, 'g'))].map(([, digits]) => Number(digits));

function targetsOf(args: string[]): Target[] {
  const hasCodeFlag = args.some((arg) => /^(-code|--gpu-code)\b/.test(arg));
  return args.flatMap((arg, i) => {
    const [, name, joined] = flag.exec(arg) ?? [];
    if (!name) return [];
    const value = joined ?? args[i + 1] ?? '';
    const numbers = numbersAfter('(?:sm|compute)', value);
    const text = joined === undefined ? `${name} ${value}` : arg;
    if (name.includes('arch')) return [{ text, numbers, cubins: [], ptx: hasCodeFlag ? [] : numbers }];
    const code = value.replace(/arch=\w+/, '');
    return [{ text, numbers, cubins: numbersAfter('sm', code), ptx: numbersAfter('compute', code) }];
  });
}

/** The architecture flag that would have stopped nvcc, or left a program that cannot run on this GPU. */
export function unworkableFlag(args: string[], architecture: string, supported: number[]): string | null {
  const gpu = Number.parseInt(architecture.replace('sm_', ''), 10);
  // Flags with no number, such as -arch=native, suit any GPU.
  const targets = targetsOf(args).filter(({ numbers }) => numbers.length > 0);
  const refused = targets.find(({ numbers }) => numbers.some((number) => !supported.includes(number)));
  const sameFamily = (cubin: number) => Math.floor(cubin / 10) === Math.floor(gpu / 10) && cubin <= gpu;
  const runs = targets.some(({ cubins, ptx }) => cubins.some(sameFamily) || ptx.some((number) => number <= gpu));
  return (refused ?? (runs ? undefined : targets[0]))?.text ?? null;
}
