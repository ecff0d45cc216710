import { z } from 'zod';
import type { Lang } from '../language.ts';
import { defaultRubricText } from './built-in-files.ts';
import { parsePackFile, readValues } from './pack-file.ts';
import { RubricError } from './read-yaml.ts';
import { type Rubric, rubricSchema } from './rubric-schema.ts';
import type { Surroundings } from './task-entries.ts';

export { defaultRubricText, type Rubric, RubricError, rubricSchema };

const alone: Surroundings = { textOf: () => undefined, isForScoring: true };

/** The rubric of a pack.yml that comes with no other files. */
export const parseRubric = (saved: string, lang: Lang = 'en'): Rubric => parsePackFile(saved, alone, lang).rubric;

/** A rubric that this or any earlier version stored as JSON. */
export function storedRubric(json: unknown): Rubric {
  const { read, issues } = readValues(json, alone);
  if (!read) throw new z.ZodError(issues);
  return read.rubric;
}

export const defaultRubric: Rubric = parseRubric(defaultRubricText);
