import { stringify } from 'yaml';
import type { Lang } from '../../../core/language.ts';
import {
  defaultRubric,
  defaultRubricText,
  parseRubric,
  type Rubric,
  RubricError,
} from '../../../core/rubric/rubric.ts';
import { Refusal } from '../../http/errors.ts';

/** Parses a rubric that was sent as YAML text or as an object. Null stands for the built-in rubric. */
export function parseProposedRubric(given: string | object | null, lang: Lang): Rubric | null {
  if (given === null) return null;
  const isText = typeof given === 'string';
  try {
    return parseRubric(isText ? given : stringify(given), lang);
  } catch (error) {
    if (!(error instanceof RubricError)) throw error;
    // Line numbers mean nothing to a caller who sent an object.
    throw new Refusal(400, 'invalid-rubric', isText ? error.message : error.message.replace(/^\S+ \d+: /gm, ''));
  }
}

export function viewRubric(rubric: Rubric): { rubric: Rubric; builtIn: boolean; yaml: string } {
  const builtIn = rubric === defaultRubric;
  return { rubric, builtIn, yaml: builtIn ? defaultRubricText : stringify(rubric) };
}
