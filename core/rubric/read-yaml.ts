import { type Document, isMap, isScalar, isSeq, LineCounter, parseDocument } from 'yaml';
import { z } from 'zod';
import type { Lang } from '../language.ts';
import { rubricMistakes, schemaMistakeInSpanish, yamlMistakesInSpanish } from '../messages/service/rubric-mistakes.ts';
import { plainYaml } from './plain-yaml.ts';

export type Issue = z.core.$ZodIssue;

/** `read` is null if there are issues. */
export interface Checked<Result> {
  read: Result | null;
  issues: Issue[];
}

/** A mistake in a pack or a rubric file. The message has one line for each, starting with its place. */
export class RubricError extends Error {
  override name = 'RubricError';
}

/** Where the deepest key of `path` that the file has starts, so that a missing key points at its parent. */
function offsetOf(document: Document, path: readonly PropertyKey[]): number {
  let node: unknown = document.contents;
  let offset = 0;
  for (const step of path) {
    if (isSeq(node)) {
      const named = node.items.find((item) => isScalar(item) && item.value === step);
      node = typeof step === 'number' ? node.items[step] : named;
      if (isScalar(node) || isMap(node)) offset = node.range?.[0] ?? offset;
      continue;
    }
    const pair = isMap(node) && node.items.find(({ key }) => isScalar(key) && String(key.value) === String(step));
    if (!pair || !isScalar(pair.key)) break;
    offset = pair.key.range?.[0] ?? offset;
    node = pair.value;
  }
  return offset;
}

function valuesOf(document: Document, lang: Lang): unknown {
  try {
    return document.toJS();
  } catch (error) {
    // Aliases are resolved only now, so one with no anchor is not among the document's errors.
    const english = error instanceof Error ? error.message : String(error);
    throw new RubricError(lang === 'es' ? yamlMistakesInSpanish.alias : english, { cause: error });
  }
}

/** People write 0,5 or "15" for a number. Three digits after a comma could be thousands, so that stays a mistake. */
function readTypedNumbers(document: Document, issues: Issue[]): void {
  for (const issue of issues) {
    const wantsNumber =
      (issue.code === 'invalid_type' && issue.expected === 'number') ||
      (issue.code === 'invalid_value' && typeof issue.values[0] === 'number');
    // A criterion may be given by its points alone.
    const path = issue.path.at(-1) === 'points' && !document.hasIn(issue.path) ? issue.path.slice(0, -1) : issue.path;
    const typed = wantsNumber && document.getIn(path);
    if (typeof typed !== 'string' || !/^\d+(\.\d+|,\d{1,2})?$/.test(typed)) continue;
    document.setIn(path, Number(typed.replace(',', '.')));
  }
}

/** Throws a `RubricError` that gives the line of each mistake. */
export function readYaml<Result>(
  saved: string,
  lang: Lang,
  check: (values: unknown, wording: z.core.$ZodErrorMap) => Checked<Result>,
): Result {
  const say = (mistake: keyof typeof rubricMistakes) => rubricMistakes[mistake][lang];
  const text = plainYaml(saved);
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false });
  const lineAt = (offset: number) => `${say('line')} ${Math.max(1, lineCounter.linePos(offset).line)}`;

  const garbled = text.search(/[\uFFFD\0]/);
  if (garbled >= 0) throw new RubricError(`${lineAt(garbled)}: ${say('encoding')}`);

  // One slip in indentation sets off many more errors, and only the first is worth reading.
  const [syntaxError] = document.errors;
  if (syntaxError) {
    const spanish = yamlMistakesInSpanish[syntaxError.code] ?? yamlMistakesInSpanish.other;
    throw new RubricError(`${lineAt(syntaxError.pos[0])}: ${lang === 'es' ? spanish : syntaxError.message}`);
  }
  if (!document.contents) throw new RubricError(`${lineAt(0)}: ${say('empty')}`);

  const wording: z.core.$ZodErrorMap = (issue) => {
    if (issue.code === 'invalid_key') return issue.issues[0]?.message;
    if (issue.code === 'invalid_union' && issue.discriminator === 'judges') return say('judges');
    return issue.input === undefined ? say('missing') : z.locales[lang]().localeError(issue);
  };
  const attempt = () => check(valuesOf(document, lang), wording);
  const first = attempt();
  readTypedNumbers(document, first.issues);
  const { read, issues } = first.read ? first : attempt();
  if (read) return read;

  const mistakes = issues.flatMap((issue) =>
    issue.code === 'unrecognized_keys'
      ? issue.keys.map((key) => ({ path: [...issue.path, key], message: say('strayKey') }))
      : [issue],
  );
  const lines = mistakes.map(({ path, message }) => {
    const key = path.join('.') || say('file');
    return `${lineAt(offsetOf(document, path))}: ${key}: ${lang === 'es' ? schemaMistakeInSpanish(message) : message}`;
  });
  throw new RubricError(lines.join('\n'));
}

/** Puts a file's name before each mistake that `read` finds in it. */
export function inFile<Result>(path: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof RubricError)) throw error;
    throw new RubricError(
      error.message.replace(/^/gm, () => `${path}: `),
      { cause: error },
    );
  }
}
