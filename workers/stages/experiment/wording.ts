import type { Run } from '../observe/observe.ts';
import { keptOutputBytes } from '../observe/program-job.ts';

const numbers = /[-+]?(?:0x[\da-f]+|(?:\d[\d.,]*|\.\d+)(?:e[-+]?\d+)?|\b(?:nan|inf(?:inity)?)\b)/giu;
/** Words in any language, and marks such as ✓ that stand for one. */
const words = /[\p{L}\p{M}]+|\p{So}/gu;

/** How often each word appears, with numbers masked: printing a value is checking by eye. */
function wordingOf(output: string): Map<string, number> {
  // Output that was cut has broken words at the cut, and counts that depend on where the cut fell.
  const wasCut = Buffer.byteLength(output) > 2 * keptOutputBytes;
  const middle = output.length >> 1;
  const text = wasCut
    ? `${output.slice(0, middle - 4096).replace(/\S*$/, '')} ${output.slice(middle + 4096).replace(/^\S*/, '')}`
    : output;
  const counts = new Map<string, number>();
  for (const word of text.replace(numbers, ' ').match(words) ?? [])
    counts.set(word, wasCut ? 1 : (counts.get(word) ?? 0) + 1);
  return counts;
}

/** Whether `run` differs from undisturbed runs in its exit status, or in any word on which those agree. */
export function reacts(run: Run, controls: Run[]): boolean {
  if (controls.every(({ status }) => status !== run.status)) return true;
  const seen = wordingOf(run.output);
  const [first = new Map<string, number>(), ...others] = controls.map(({ output }) => wordingOf(output));
  return [...seen.keys(), ...first.keys()].some(
    (word) => seen.get(word) !== first.get(word) && others.every((other) => other.get(word) === first.get(word)),
  );
}
