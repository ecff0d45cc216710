import type { Fact } from '../../../core/evidence/evidence.ts';
import { volume } from '../../../core/evidence/launches.ts';
import { fact } from '../../../core/messages/findings/fact.ts';
import { likelyCause } from '../../../core/tasks/reference/causes.ts';
import { agrees } from '../../../core/tasks/reference/compare.ts';
import type { Binding } from '../recognise/binding.ts';
import type { Resizing } from '../recognise/trial.ts';
import type { Checked, Checker, Request } from './checks.ts';
import { type DifferenceValues, differenceOf } from './difference.ts';
import { kernelCase } from './kernel-case.ts';

/** A kernel whose result is wrong, and the smaller sizes that it can be given, largest first. */
export interface Patient {
  binding: Binding;
  resizings: Resizing[];
  /** It is right on whole numbers. */
  needsFractions: boolean;
  /** A check has found its fault, so none has to be inferred from the output. */
  isExplained: boolean;
  /** The files that its program was built from. */
  sources: string[];
}

export interface Diagnosis {
  /** Help for the student, which costs nothing. */
  facts: Fact[];
  /** The simplest input on which it was seen to fail, and a program that runs it. */
  simplest: { values: DifferenceValues; source: string | undefined } | null;
}

function requestsFor({ binding, resizings, needsFractions }: Patient): Request[] {
  const { reading, comparison } = binding;
  if (!reading) return [];
  const data = needsFractions ? 'fractional-cycles' : 'cycles';
  // A grid that is too small is so only at the student's own size.
  const sizes = [...(comparison?.uncovered ? [] : resizings.toReversed()), undefined];
  return [
    { binding, reading, data: 'integers' },
    ...sizes.map((resizing): Request => ({ binding, reading, data, resizing })),
  ];
}

/** Inputs that the student can type: each array's name, where known, and its element `i`. */
function describeInputs({ binding: { sequence }, probe }: Checked): string {
  const { kernel } = sequence.first;
  const [first] = sequence.steps;
  const described = probe?.prepared.trial.buffers.flatMap(({ pattern, symbol }, buffer) => {
    if (pattern.kind !== 'cycle') return [];
    const at = first?.kind === 'launch' ? first.pointers.find((pointer) => pointer.buffer === buffer)?.at : undefined;
    const position = kernel.parameters.findLastIndex(({ offset }) => offset <= (at ?? -1)) + 1;
    return [`${symbol?.name ?? `arg${position || ''}`}[i] = i % ${pattern.period} + ${pattern.first}`];
  });
  return described?.join('; ') ?? '';
}

function diagnosisOf(
  { binding, needsFractions, isExplained, sources }: Patient,
  [own, ...cases]: Checked[],
): Diagnosis {
  const { kernel, call } = binding.sequence.first;
  const output = own?.probe?.replayed.outputs.get(own.reading.output.buffer);
  const cause =
    own?.probe &&
    output &&
    !needsFractions &&
    !isExplained &&
    likelyCause(own.reading, own.probe.prepared.data, output, volume(call.block));
  const failing = cases.find(
    ({ comparison }) => comparison && !agrees(comparison) && (comparison.first || comparison.uncovered),
  );
  const facts = cause ? [fact(`likely-cause/${cause}`, kernel.place)] : [];
  if (!failing?.comparison) return { facts, simplest: null };
  const values = differenceOf(failing.comparison, failing.sizes, describeInputs(failing));
  return {
    facts: [...facts, fact('failing-case', kernel.place, { ...values, inputs: values.input })],
    simplest: { values, source: kernelCase(failing, values.index, sources) },
  };
}

/** For each wrong kernel, its likely cause and the smallest case on which it was seen to fail. Neither costs a level. */
export async function diagnose(patients: Patient[], check: Checker): Promise<Map<Binding, Diagnosis>> {
  const results = await check(patients.flatMap(requestsFor));
  return new Map(
    patients.map((patient) => [
      patient.binding,
      diagnosisOf(
        patient,
        results.filter(({ binding }) => binding === patient.binding),
      ),
    ]),
  );
}
