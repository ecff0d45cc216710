import { stringify } from 'yaml';
import type { Lang } from '../../../core/language.ts';
import type { Pack } from '../../../core/pack/pack.ts';
import { defaultPack, PackError } from '../../../core/pack/pack.ts';
import { defaultRubricText } from '../../../core/rubric/rubric.ts';
import type { Rubric } from '../../../core/rubric/rubric-schema.ts';
import { rubricFor, withoutLines, withRubric } from '../../courses/packs/choices.ts';
import { Refusal } from '../../http/errors.ts';

/** `pack` with a rubric that was sent as YAML text or as an object. Null stands for the default pack. */
export function withProposedRubric(pack: Pack, given: string | object | null, lang: Lang): Pack {
  if (given === null) return defaultPack;
  try {
    const rubric = rubricFor(pack, given, lang);
    return withoutLines(() => withRubric(pack, rubric, lang));
  } catch (error) {
    throw error instanceof PackError ? new Refusal(400, 'invalid-rubric', error.message) : error;
  }
}

/** Students read this too, so the text is made from the rubric, and is never the instructor's own pack.yml. */
export function viewRubric(rubric: Rubric): { rubric: Rubric; builtIn: boolean; yaml: string } {
  const builtIn = rubric === defaultPack.rubric;
  return { rubric, builtIn, yaml: builtIn ? defaultRubricText : stringify(rubric) };
}
