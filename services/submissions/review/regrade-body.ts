import { stringify } from 'yaml';
import type { z } from 'zod';
import type { TaskId } from '../../../core/evidence/evidence.ts';
import type { Lang } from '../../../core/language.ts';
import { Refusal } from '../../http/errors.ts';
import { storableText } from '../../storage/storable.ts';
import type { regradeBodySchema } from './contract.ts';
import { mistakeIn } from './correction.ts';

/** The text of a valid correction, null to clear the last one, or undefined to keep it. */
export function correctionIn(
  body: z.infer<typeof regradeBodySchema>,
  tasks: TaskId[],
  lang: Lang = 'en',
): string | null | undefined {
  const hints = body?.hints;
  if (hints === undefined || hints === null) return hints;
  const isText = typeof hints === 'string';
  const text = storableText(isText ? hints : stringify(hints, { lineWidth: 0 }));
  const mistake = mistakeIn(text, lang, tasks);
  if (mistake) throw new Refusal(400, 'invalid-hints', `hints${isText ? `:${mistake.line}` : ''}: ${mistake.message}`);
  return text;
}
