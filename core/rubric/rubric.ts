import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { type Document, isMap, isScalar, LineCounter, parseDocument } from 'yaml';
import { z } from 'zod';
import type { Lang } from '../language.ts';
import { rubricMistakes, schemaMistakeInSpanish, yamlMistakesInSpanish } from '../messages/service/rubric-mistakes.ts';
import { plainYaml } from './plain-yaml.ts';
import { type Rubric, rubricSchema } from './rubric-schema.ts';

export { type Rubric, rubricSchema };

/** A mistake in a rubric file. The message has one line for each, starting with its place. */
export class RubricError extends Error {
  override name = 'RubricError';
}

/** Where the deepest key of `path` that the file has starts, so that a missing key points at its parent. */
function offsetOf(document: Document, path: readonly PropertyKey[]): number {
  let node: unknown = document.contents;
  let offset = 0;
  for (const step of path) {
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
function readTypedNumbers(document: Document, lang: Lang): void {
  for (const issue of rubricSchema.safeParse(valuesOf(document, lang)).error?.issues ?? []) {
    const wantsNumber =
      (issue.code === 'invalid_type' && issue.expected === 'number') ||
      (issue.code === 'invalid_value' && typeof issue.values[0] === 'number');
    const typed = wantsNumber && document.getIn(issue.path);
    if (typeof typed !== 'string' || !/^\d+(\.\d+|,\d{1,2})?$/.test(typed)) continue;
    document.setIn(issue.path, Number(typed.replace(',', '.')));
  }
}

export function parseRubric(saved: string, lang: Lang = 'en'): Rubric {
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

  readTypedNumbers(document, lang);
  const parsed = rubricSchema.safeParse(valuesOf(document, lang), {
    error: (issue) => (issue.input === undefined ? say('missing') : z.locales[lang]().localeError(issue)),
  });
  if (parsed.success) return parsed.data;

  const mistakes = parsed.error.issues.flatMap((issue) =>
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

const packageFolder = dirname(createRequire(import.meta.url).resolve('warpgrade/package.json'));

/** The commented file that instructors start from. */
export const defaultRubricText: string = readFileSync(join(packageFolder, 'core', 'ec4-rubric.yml'), 'utf8');
export const defaultRubric: Rubric = parseRubric(defaultRubricText);
