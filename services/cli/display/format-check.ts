import { omit } from 'es-toolkit';
import type { Finding, Grade, Remark } from '../../../core/grade/grade.ts';
import { labels } from '../../../core/messages/grade/labels.ts';
import { checkWords } from '../../../core/messages/service/student-check.ts';
import { remarkLines, section, taskLines } from './format-grade.ts';
import { paragraph } from './layout.ts';
import type { SourceLines } from './source-lines.ts';
import type { Display } from './terminal.ts';

export type CheckVerdict = 'clean' | 'faulty' | 'undecided';

/** What a grade says about the code, without the levels and points, which could be taken for the real ones. */
export function codeRemarksOf({ findings, notes }: Grade): Record<'toFix' | 'advice' | 'undecided', Remark[]> {
  const isOfCode = ({ rubric }: { rubric: string }): boolean => rubric === 'code';
  const withoutCosts = (finding: Finding): Remark => omit(finding, ['costs']);
  return {
    toFix: findings.filter(({ costs }) => costs.some(isOfCode)).map(withoutCosts),
    advice: findings.filter(({ costs }) => !costs.some(isOfCode)).map(withoutCosts),
    undecided: notes.filter(({ affects }) => affects.length === 0 || affects.some(isOfCode)),
  };
}

/** Figures that need a GPU and marks by hand are always open in a check, so only doubts about results count here. */
export function verdictOf(grade: Grade): CheckVerdict {
  const statuses = grade.tasks.map(({ status }) => status);
  const hasFaultyTask = statuses.some((status) => status !== 'correct' && status !== 'unrecognised');
  if (hasFaultyTask || codeRemarksOf(grade).toFix.length > 0) return 'faulty';
  const isInDoubt = grade.rubrics
    .flatMap(({ criteria }) => criteria)
    .some(({ judges, needsReview }) => needsReview && (judges === 'correctness' || judges === 'tests'));
  return isInDoubt || statuses.includes('unrecognised') ? 'undecided' : 'clean';
}

export function formatCheck(grade: Grade, display: Display, source: SourceLines): string {
  const { lang } = grade;
  const { toFix, advice, undecided } = codeRemarksOf(grade);
  const verdict = verdictOf(grade);
  const style = ({ clean: 'green', faulty: 'red', undecided: 'yellow' } as const)[verdict];
  return [
    ...section(display, labels.tasks[lang], taskLines(grade, display)),
    ...section(display, checkWords.toFix[lang], remarkLines(grade, display, source, toFix)),
    ...section(display, checkWords.advice[lang], remarkLines(grade, display, source, advice)),
    ...section(display, labels.notes[lang], remarkLines(grade, display, source, undecided)),
    ...paragraph(display, checkWords[verdict][lang], 0, style),
    ...paragraph(display, checkWords.notAGrade[lang], 0, 'dim'),
  ].join('\n');
}
