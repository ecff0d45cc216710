/** What a program's output says of its own result. */
export type OwnVerdict = { says: 'nothing' } | { says: 'pass' | 'fail'; line: string };

const anyOf = (...patterns: string[]): RegExp => new RegExp(`(?<!\\p{L})(?:${patterns.join('|')})(?!\\p{L})`, 'iu');

const failure = anyOf(
  'mismatch(?:es|ed)?',
  'fail(?:s|ed|ure|ures)?',
  'incorrect[oa]?s?',
  'wrong',
  "(?:not|n't|don't|doesn't) (?:equal|match|correct|the same)",
  'differs?',
  'errors? (?:at|in|en) (?:\\p{L}+ ){0,2}\\p{L}*[[(]?\\d+',
  '[1-9]\\d* (?:errors|errores)',
  '(?:errors|errores)(?: \\p{L}+)? ?[:=] ?[1-9]\\d*',
  'fall(?:o|os|a|ó|ado|id[oa])',
  'err[oó]ne[oa]s?',
  'no (?:coinciden?|son iguales|es correct[oa])',
  'difieren?',
  'discrepanc\\p{L}+',
);

/** A count of failures that is zero, or trouble with something other than the result. */
const harmless = [
  /(?<![\p{L}\d.])(?:0|no|zero|sin|ning\p{L}+) (?:\p{L}+ )?(?:mismatch|fail|incorrect|wrong|fall|err|discrep)/iu,
  /(?:mismatch|fail|incorrect|wrong|fall|err|discrep)[\p{L} ]{0,24}[:=] *(?:0(?![.\d]*[1-9])|no\b|false)/iu,
  /failed to|fallo al/i,
];

const success = anyOf(
  'ok',
  'superad[oa]',
  'pass(?:ed)?',
  'correct[oa]?s?',
  'match(?:es)?',
  'verified',
  'verificad[oa]s?',
  'coinciden?',
);

const longestLine = 200;

/**
 * A failure anywhere outweighs a pass, since a program may check several things. After a failed CUDA call, a line
 * about CUDA is taken to report that call.
 */
export function ownVerdictOf(output: string, hasFailedCall: boolean): OwnVerdict {
  const lines = output
    .split('\n')
    .map((line) => line.trim().slice(0, longestLine))
    .filter((line) => !(hasFailedCall && /cuda/i.test(line)));
  const failing = lines.find((line) => failure.test(line) && !harmless.some((pattern) => pattern.test(line)));
  if (failing) return { says: 'fail', line: failing };
  const passing = lines.findLast((line) => success.test(line));
  return passing ? { says: 'pass', line: passing } : { says: 'nothing' };
}
