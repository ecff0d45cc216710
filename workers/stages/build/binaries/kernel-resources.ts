import type { KernelResources } from '../../../programs/built.ts';
import { type CompilerCall, withAncestors } from '../compile/compiler-call.ts';

/** The figures that `ptxas -v` printed for each kernel. */
export function parseResources(log: string): Map<string, KernelResources> {
  const found = new Map<string, KernelResources>();
  for (const block of log.split("Compiling entry function '").slice(1)) {
    const figure = (pattern: RegExp) => Number(pattern.exec(block)?.[1] ?? 0);
    if (!/Used \d+ registers/.test(block)) continue;
    found.set(block.slice(0, block.indexOf("'")), {
      registers: figure(/Used (\d{1,9}) registers/),
      staticSharedBytes: figure(/ (\d{1,9}) bytes smem/),
      spillBytes: figure(/ (\d{1,9}) bytes spill stores/),
    });
  }
  return found;
}

/**
 * Finds a kernel's figures among a build's calls. Programs often share a kernel's name, so the calls that led to
 * this program come first, then those given a file that its PTX names. Figures that conflict give null.
 */
export function resourceFinder(calls: CompilerCall[]) {
  const figures = new Map(calls.filter(({ failed }) => !failed).map((call) => [call, parseResources(call.log)]));
  return (link: CompilerCall | undefined, ptx: string) => {
    const own = link ? withAncestors(link, calls) : [];
    const sameSource = calls.filter(({ inputs }) => inputs.some((input) => ptx.includes(`"${input}"`)));
    return (symbol: string): KernelResources | null => {
      for (const candidates of [own, sameSource, calls]) {
        const found = candidates.flatMap((call) => figures.get(call)?.get(symbol) ?? []);
        if (new Set(found.map((resources) => JSON.stringify(resources))).size === 1) return found[0] ?? null;
      }
      return null;
    };
  };
}
