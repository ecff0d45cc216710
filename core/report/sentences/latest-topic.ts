import { type Topic, topics } from '../../evidence/report.ts';
import { spansOf } from '../text/spans.ts';
import { topicSigns } from '../vocabulary/topics.ts';
import type { Sentence } from './sentence.ts';

/**
 * The topic that was raised last before this position: in the sentence, its paragraph, the question or the heading.
 * Students name a topic once, and then give its figures with no label.
 */
export function latestTopicIn({ folded, context }: Sentence, at = folded.length): Topic | undefined {
  const earlier = `${context.about} ${folded.slice(0, at)}`;
  const lastSign = (topic: Topic): number => spansOf(topicSigns[topic], earlier).at(-1)?.start ?? -1;
  const latest = Math.max(...topics.map(lastSign));
  return latest < 0 ? undefined : topics.find((topic) => lastSign(topic) === latest);
}
