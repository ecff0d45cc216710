import { type Metric, metricOf, occupancyWord } from './metrics.ts';
import { anyOf } from './text.ts';

const occupancy = anyOf(occupancyWord);
const onPaper =
  /\b(theory|teoria|max(im[ao]|um)?|techo|tope|cota|bound|poten[ct]ial|ceiling|limite?|pos+ible|ideal|permitida|allowed|predicted|prevista|calcula\w+)\b/;
const onTheCard =
  /\b(meas(ured)?|med(id[ao])?|midio|real|actual|obs(erv\w+)?|obtenid[ao]|obtained|reached|attained|got|practic[ea]|efectiva|logr)\b/;
/** With one of these, the heading is of some other figure. */
const otherFigure =
  /warp|bloque|block|hilo|thread|regi?s|tiempo|time|\b[muμn]s\b|gb|band|sect|ef+ici|lanes|carril|coalesc/;

/** Which occupancy a folded heading of a table means, where it has a word of its own for "theoretical" or "achieved". */
export function occupancyHeadedBy(heading: string, about: string): Metric | undefined {
  const qualifier = heading.replace(occupancy, '').trim();
  const isUnderTopic = occupancy.test(about) || (about.includes('%') && !/coalesc|sector|diverg|ef+ici/.test(about));
  // With no word for occupancy, the heading has to be under that topic, or over percentages with no other.
  // A bare "limit" is the limiting resource.
  const isOfOccupancy = occupancy.test(heading) || (isUnderTopic && !/^limit/.test(qualifier));
  if (!isOfOccupancy || otherFigure.test(qualifier)) return undefined;
  if (onPaper.test(qualifier)) return metricOf('theoretical-occupancy');
  return onTheCard.test(qualifier) ? metricOf('achieved-occupancy') : undefined;
}
