import { labelsIn, type Metric, metricOf, occupancyWord } from './metrics.ts';
import type { Quantity } from './numbers.ts';
import type { Sentence } from './sentence.ts';
import { anyOf } from './text.ts';

const occupancy = anyOf(occupancyWord);
/** What stands between a figure and its ceiling: "0.5 out of a possible 1", "82 de 100", "74 % against the 100 %". */
const outOf =
  /^ (\w+ ){0,2}(out of|of|del?|sobre|frente al?|contra|against|versus|vs\.?)( (an?|the|its|un|el|su|possible|theoretical|maximum|maximo|techo|ceiling|of|del?))* $/;

/** A whole number with no unit is a share only beside a fraction, or where it is 100. */
function areShares(part: Quantity, whole: Quantity): boolean {
  const [low = 0, high = 0] = [part.values[0], whole.values[0]];
  if (low >= high || high > 100 || part.isShape) return false;
  if (whole.unit === 'percent') return part.unit === 'percent';
  if (whole.unit !== null || (part.unit !== null && part.unit !== 'percent')) return false;
  return high === 100 || (high <= 1 && part.hasDecimals);
}

/** In a passage on occupancy, a share that is set against its ceiling, or written as "100/79", gives the achieved and the theoretical figure. */
export function occupancyPairsIn({ folded, context }: Sentence, quantities: Quantity[]): Map<Quantity, Metric> {
  const pairs = new Map<Quantity, Metric>();
  const [achieved, theoretical] = [metricOf('achieved-occupancy'), metricOf('theoretical-occupancy')];
  const namesOtherShare = labelsIn(folded).some(
    ({ metric }) => metric.measure === 'percent' && !metric.kind?.endsWith('occupancy'),
  );
  if (!achieved || !theoretical || namesOtherShare || !occupancy.test(`${folded} ${context.about}`)) return pairs;

  for (const [i, part] of quantities.entries()) {
    const ceiling = quantities[i - 1];
    const isSlashed = ceiling && /^ ?\/ ?$/.test(folded.slice(ceiling.end, part.start));
    if (isSlashed && ceiling.values.includes(100) && areShares(part, ceiling)) {
      pairs.set(ceiling, theoretical).set(part, achieved);
    }

    const whole = quantities[i + 1];
    if (!whole || !areShares(part, whole) || !outOf.test(folded.slice(part.end, whole.start))) continue;
    // "80 % against 90 % in the reduction" compares two kernels, unless the second figure is a ceiling.
    const isFull = whole.values.includes(100) || whole.values.includes(1);
    const saysCeiling = /out of|possible|maxim|techo|ceiling|theor/.test(folded.slice(part.end, whole.start));
    const isTheoryItself = /th?eor[^\d,]*$/.test(folded.slice(0, part.start));
    if ((isFull || saysCeiling) && !isTheoryItself) pairs.set(part, achieved).set(whole, theoretical);
  }
  return pairs;
}
