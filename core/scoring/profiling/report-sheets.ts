import { type Evidence, type Fact, nowhere } from '../../evidence/evidence.ts';
import type { Report } from '../../evidence/report.ts';
import { type ProfilingCriterionId, profilingCriterionIds, topLevel } from '../../grade/grade.ts';
import type { ReportGrade } from '../../grade/report-grade.ts';
import type { Lang } from '../../language.ts';
import type { RequirementId } from '../../messages/grade/report-requirements.ts';
import { type CheckedClaim, checkClaims } from '../../report/check-claims.ts';
import type { Rubric } from '../../rubric/rubric-schema.ts';
import { factAt } from '../code/derived-facts.ts';
import type { TaskWork } from '../code/task-work.ts';
import { atLevel, doubted } from '../sheets/judgement.ts';
import { type Described, onlyRow, type Sheet } from '../sheets/sheet.ts';
import { wordsForReport } from '../true-words.ts';
import { gradeClaim, gradeReport } from './grade-report.ts';
import { isBorneOut } from './report-credit.ts';
import { levelReached, type Requirement, requirementsOf } from './report-requirements.ts';

/** The profiling rubric as a report, or the lack of one, settles it. */
export interface ReportScoring {
  sheets: Sheet[];
  /** Findings on the report. */
  facts: Fact[];
  grade: ReportGrade | null;
}

const mostMismatchesListed = 5;
/** The requirements that a contradicted claim can fail. */
const aboutTruth: RequirementId[] = ['something-true', 'trustworthy', 'mostly-right', 'limits-apart', 'all-right'];

function sheetsOf(rubric: Rubric, judge: (id: ProfilingCriterionId) => Described): Sheet[] {
  return profilingCriterionIds.map((id) => {
    const { title, points, levels } = rubric.profiling.criteria[id];
    return { rubric: 'profiling', id, title, points, levels, rows: onlyRow(judge(id)) };
  });
}

/**
 * Patterns find figures more surely than they find reasoning. So a level stands unreviewed only where confirmed
 * figures give it and the report shows no sign of attempting the next.
 */
function reviewReason(
  id: ProfilingCriterionId,
  own: Requirement[],
  claims: CheckedClaim[],
  report: Report,
): Fact | null {
  const level = levelReached(own);
  const onTopic = claims.filter(({ topic }) => topic === id);
  const isDiscredited = own.some((requirement) => requirement.id === 'trustworthy');
  if (isDiscredited || onTopic.some(({ check }) => check.verdict === 'contradicted'))
    return factAt(nowhere, 'report-review/contradicted');
  if (level < 3) return factAt(nowhere, 'report-review/not-found');
  const signs: Partial<Record<ProfilingCriterionId, string[]>> = {
    occupancy: ['calculator', 'thread-proposal'],
    resources: ['launch-bounds'],
  };
  const aimsHigher = signs[id] === undefined || report.statements.some(({ kind }) => signs[id]?.includes(kind));
  if (level === topLevel || aimsHigher) return factAt(nowhere, 'report-review/depth');
  const decisive = id === 'occupancy' ? 'achieved-occupancy' : 'limiter';
  const isSettled = onTopic.some((claim) => claim.kind === decisive && isBorneOut(claim));
  return isSettled ? null : factAt(nowhere, 'report-review/unconfirmed');
}

export function scoreReport(
  report: Report | 'overdue',
  works: TaskWork[],
  evidence: Evidence,
  rubric: Rubric,
  lang: Lang,
): ReportScoring {
  if (report === 'overdue') {
    const missing = factAt(nowhere, 'report-missing');
    return {
      sheets: sheetsOf(rubric, () => ({ ...atLevel(0), causes: [{ fact: missing, cap: 0 }] })),
      facts: [missing],
      grade: null,
    };
  }
  if (report.pages === null) {
    const waiting = doubted([{ undecided: true, why: factAt(nowhere, 'report-review/unreadable') }]);
    return {
      sheets: sheetsOf(rubric, () => waiting),
      facts: report.facts,
      grade: gradeReport(report, [], [], 0, evidence, lang),
    };
  }

  const claims = checkClaims(report, evidence);
  const requirements = requirementsOf(report, claims, works, rubric);
  const illegible = [...new Set(report.makeUp.illegible)];
  const unread = [
    ...report.facts,
    ...(illegible.length > 0 ? [factAt(nowhere, 'report-unread/illegible', { pages: illegible.join(', ') })] : []),
  ];
  const mismatches = (id: ProfilingCriterionId) =>
    claims
      .filter(({ topic, check }) => topic === id && check.verdict === 'contradicted')
      .slice(0, mostMismatchesListed)
      .map((claim) => {
        const { title, stated, message, quote, page } = gradeClaim(claim, evidence, lang);
        return factAt(nowhere, 'claim-mismatch', { title, stated, why: message, quote, page });
      });

  const facts: Fact[] = [];
  const sheets = sheetsOf(rubric, (id) => {
    const own = requirements.filter(({ criterion }) => criterion === id);
    const cap = levelReached(own.filter((each) => aboutTruth.includes(each.id)));
    const wrong = mismatches(id);
    facts.push(...wrong);
    const reason = reviewReason(id, own, claims, report);
    return {
      ...atLevel(levelReached(own)),
      causes: wrong.map((fact) => ({ fact, cap })),
      reasons: [...(reason ? [reason] : []), ...unread],
      words: wordsForReport(id, levelReached(own), own),
    };
  });

  const { mostPages, pointsPerExtraPage } = rubric.report;
  const penalty = Math.max(0, report.pages - mostPages) * pointsPerExtraPage;
  if (report.pages > mostPages) {
    facts.push(
      factAt(nowhere, penalty > 0 ? 'report-too-long/penalised' : 'report-too-long', {
        pages: report.pages,
        most: mostPages,
        ...(penalty > 0 && { penalty }),
      }),
    );
  }
  return { sheets, facts, grade: gradeReport(report, claims, requirements, penalty, evidence, lang) };
}
