import type { Evidence } from '../../evidence/evidence.ts';
import type { ClaimKind, Report, Resource } from '../../evidence/report.ts';
import type { ClaimGrade, ReportGrade } from '../../grade/report-grade.ts';
import type { Lang } from '../../language.ts';
import { printable } from '../../messages/findings/render.ts';
import { checkMessages, claimTitles, resourceNames } from '../../messages/grade/report-checks.ts';
import { sourceLabels } from '../../messages/grade/report-labels.ts';
import { requirementTexts } from '../../messages/grade/report-requirements.ts';
import type { CheckedClaim } from '../../report/checks/check-claims.ts';
import type { Requirement } from './report-requirements.ts';

function unitOf(kind: ClaimKind): string {
  if (/occupancy|efficiency|coalesced|throughput/.test(kind)) return ' %';
  if (/bandwidth/.test(kind)) return ' GB/s';
  return kind === 'shared-memory' ? ' B' : '';
}

function ourFigure({ kind, check: { ours, isBound } }: CheckedClaim, lang: Lang): string | null {
  if (ours === null) return null;
  if (typeof ours === 'string') return resourceNames[ours as Resource][lang];
  const significantDigits = Math.abs(ours) < 1000 ? 4 : 9;
  const rounded = Number(ours.toPrecision(significantDigits)).toFixed(2);
  const withoutTrailingZeros = rounded.replace(/\.?0+$/, '');
  return `${isBound ? '≤ ' : ''}${withoutTrailingZeros}${unitOf(kind)}`;
}

export function gradeClaim(claim: CheckedClaim, evidence: Evidence, lang: Lang): ClaimGrade {
  const { kind, topic, quote, page, kernels, resource, check } = claim;
  const kernel = kernels.length === 1 ? (kernels[0] ?? null) : null;
  const ours = ourFigure(claim, lang);
  const named = resource === null ? '' : resourceNames[resource][lang];
  const values: Record<string, string> = { ours: ours?.replace('≤ ', '') ?? '?', gpu: check.gpu ?? '?' };
  return {
    kind,
    criterion: topic,
    task: evidence.solutions.find((solution) => solution.kernel === kernel)?.task ?? null,
    kernel,
    quote,
    page,
    title: kind === 'block-limit' ? `${claimTitles[kind][lang]} (${named})` : claimTitles[kind][lang],
    stated: claim.written || named,
    verdict: check.verdict,
    ours,
    message: checkMessages[check.reason][lang].replace(/\{(\w+)\}/g, (_, name: string) => values[name] ?? '?'),
  };
}

/** Puts the checked claims and the requirements into the grade's language. */
export function gradeReport(
  report: Report,
  claims: CheckedClaim[],
  requirements: Requirement[],
  penalty: number,
  evidence: Evidence,
  lang: Lang,
): ReportGrade {
  const { name, why, passedOver } = report.source;
  return {
    name: printable(name),
    why: sourceLabels[why][lang].replace('{others}', () => printable(passedOver.join(', '))),
    pages: report.pages,
    gpus: report.gpus.map((gpu) => gpu.name),
    claims: claims.map((claim) => gradeClaim(claim, evidence, lang)),
    requirements: requirements.map(({ criterion, level, id, met }) => ({
      criterion,
      level,
      text: requirementTexts[id][lang],
      met: met !== false,
      quote: typeof met === 'object' ? met.quote : null,
      page: typeof met === 'object' ? met.page : null,
    })),
    penalty,
  };
}
