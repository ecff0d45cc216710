// Chooses the benchmark's mutants from all those that the operators can make.

import { interleaved, shuffled } from '../../../workers/pack-check/seeded-order.ts';
import { deviceFaults } from './device-faults.ts';
import { hostFaults } from './host-faults.ts';
import { hostRewrites } from './host-rewrites.ts';
import { kernelRewrites } from './kernel-rewrites.ts';
import type { Program } from './programs.ts';
import type { Operator } from './sites.ts';
import { textRewrites } from './text-rewrites.ts';

/** `device` and `host` mutants are faulty. */
export type Kind = 'device' | 'host' | 'harmless';

export interface Mutant {
  /** The operator, the program and a number, as in `dropped-barrier.gemm-copies.1`. */
  name: string;
  kind: Kind;
  original: Program;
  /** The operators that were applied, in order: one for a fault, and one to three for a harmless rewrite. */
  operators: string[];
  source: string;
}

type Change = Pick<Mutant, 'operators' | 'source'>;

/** The order matters: a rewrite may rely on a layout that a later one undoes. */
export const harmlessRewrites: Record<string, Operator> = { ...kernelRewrites, ...hostRewrites, ...textRewrites };

const faultsOfEachKind = 150;
const rewriteCount = 300;

/** How many rewrites are tried for each operator and program. It leaves enough once duplicates are dropped. */
const rewriteTries = 3;

const changedTexts = (operator: Operator, source: string, { task }: Program): string[] =>
  operator(source, task).filter((text) => text !== source);

function faultsOf(name: string, operator: Operator, program: Program, seed: string): Change[] {
  const texts = shuffled(changedTexts(operator, program.source, program), seed);
  return texts.map((source) => ({ operators: [name], source }));
}

/** Applies each of the named rewrites that has a site, in the order of the table. */
function composed(names: string[], program: Program, seed: string): Change {
  const change: Change = { operators: [], source: program.source };
  for (const [name, operator] of Object.entries(harmlessRewrites)) {
    if (!names.includes(name)) continue;
    const [text] = shuffled(changedTexts(operator, change.source, program), `${seed}/${name}`);
    if (text === undefined) continue;
    change.operators.push(name);
    change.source = text;
  }
  return change;
}

/** The named rewrite, with up to two others. */
function rewritesOf(name: string, _operator: Operator, program: Program, seed: string): Change[] {
  const others = Object.keys(harmlessRewrites).filter((other) => other !== name);
  const rewrites = Array.from({ length: rewriteTries }, (_, turn) => {
    const ownSeed = `${seed}/${turn}`;
    const [howMany] = shuffled([0, 1, 2], `${ownSeed}/count`);
    return composed([name, ...shuffled(others, ownSeed).slice(0, howMany)], program, ownSeed);
  });
  return rewrites.filter(({ operators }) => operators.includes(name));
}

const families = {
  device: { operators: deviceFaults, changesOf: faultsOf },
  host: { operators: hostFaults, changesOf: faultsOf },
  harmless: { operators: harmlessRewrites, changesOf: rewritesOf },
};

/** Every distinct mutant of a kind. Operators take turns, and for each operator so do the programs. */
function candidates(kind: Kind, programs: Program[], seed: string): Mutant[] {
  const { operators, changesOf } = families[kind];
  const byOperator = shuffled(Object.entries(operators), `${seed}/${kind}`).map(([name, operator]) => {
    const byProgram = shuffled(programs, `${seed}/${name}`).map((original) =>
      changesOf(name, operator, original, `${seed}/${name}/${original.name}`).map(
        (change, i): Mutant => ({ name: `${name}.${original.name}.${i + 1}`, kind, original, ...change }),
      ),
    );
    return interleaved(byProgram);
  });
  const seen = new Set<string>();
  return interleaved(byOperator).filter(({ source }) => {
    const isNew = !seen.has(source);
    seen.add(source);
    return isNew;
  });
}

/** 300 faulty mutants and 300 harmless rewrites, in an order that makes the first N of them an even sample. */
export function generateMutants(programs: Program[], seed: string): Mutant[] {
  const device = candidates('device', programs, seed).slice(0, faultsOfEachKind);
  const host = candidates('host', programs, seed).slice(0, faultsOfEachKind);
  const harmless = candidates('harmless', programs, seed).slice(0, rewriteCount);
  return interleaved([interleaved([device, host]), harmless]);
}
