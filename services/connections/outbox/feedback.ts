import type { Lang } from '../../../core/language.ts';
import { feedbackWords } from '../../../core/messages/service/lms.ts';
import type { OutgoingGrade } from '../../grades/outbox/payload.ts';
import { isTotal } from '../../grades/outbox/payload.ts';

/** The comment that goes with a grade, as lines of plain text. */
export function feedbackLines(grade: OutgoingGrade, lang: Lang, resultUrl: string): string[] {
  const { format } = new Intl.NumberFormat(lang, { maximumFractionDigits: 2 });
  return [
    ...(isTotal(grade.column) ? [`${feedbackWords.total[lang]}: ${format(grade.points)}/${format(grade.outOf)}`] : []),
    ...grade.rubrics.flatMap(({ title, points, penaltyPercent, criteria }) => [
      `${title}: ${format(points)}/100`,
      ...criteria.map((each) => `· ${each.title}: ${format(each.points)}/${format(each.outOf)}`),
      ...(penaltyPercent > 0 ? [`· ${feedbackWords.penalty[lang]}: −${format(penaltyPercent)} %`] : []),
    ]),
    `${feedbackWords.details[lang]}: ${resultUrl}`,
  ];
}
