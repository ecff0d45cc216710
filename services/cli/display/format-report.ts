import type { Grade } from '../../../core/grade/grade.ts';
import { type ReportGrade, type Verdict, verdictSchema } from '../../../core/grade/report-grade.ts';
import { reportLabels, verdictLabels } from '../../../core/messages/grade/report-labels.ts';
import { type Cell, paragraph, table } from './layout.ts';
import type { Display, Style } from './terminal.ts';

const styles: Record<Verdict, Style> = { contradicted: 'red', confirmed: 'green', 'not-checkable': 'dim' };
const mostClaimsShown = 12;
const cut = (text: string, length: number): string => (text.length > length ? `${text.slice(0, length - 1)}…` : text);

/** Every contradicted claim, and then one claim of each kind. */
function claimLines({ lang }: Grade, { claims }: ReportGrade, display: Display): string[] {
  const ranked = Object.keys(styles).flatMap((verdict) => claims.filter((claim) => claim.verdict === verdict));
  const shown = ranked
    .filter((claim) => claim.verdict === 'contradicted' || ranked.find(({ kind }) => kind === claim.kind) === claim)
    .filter((claim, i) => claim.verdict === 'contradicted' || i < mostClaimsShown);
  const headings = ['', '', reportLabels.stated[lang], reportLabels.ours[lang], reportLabels.page[lang], ''];
  const rows = shown.map((claim): Cell[] => [
    cut(claim.title, 30),
    cut(claim.kernel ?? '', 18),
    cut(claim.stated, 16),
    cut(claim.ours ?? '', 16),
    String(claim.page),
    { text: verdictLabels[claim.verdict][lang], style: styles[claim.verdict] },
  ]);
  const counts = verdictSchema.options.map(
    (verdict) => `${verdictLabels[verdict][lang]} ${claims.filter((claim) => claim.verdict === verdict).length}`,
  );
  const more = claims.length - shown.length;
  return [
    ...paragraph(display, `${reportLabels.claims[lang]}: ${counts.join(', ')}`, 2),
    ...(rows.length > 0 ? table(display, [headings.map((text): Cell => ({ text, style: 'dim' })), ...rows]) : []),
    ...(more > 0 ? paragraph(display, reportLabels.more[lang].replace('{count}', `${more}`), 2, 'dim') : []),
  ];
}

/** For each criterion below the top, what its next level lacks. */
function nextSteps({ lang, rubrics }: Grade, { requirements }: ReportGrade, display: Display): string[] {
  return rubrics
    .flatMap(({ criteria }) => criteria)
    .flatMap(({ id, title, override }) => {
      const unmet = requirements.filter(({ criterion, met }) => criterion === id && !met);
      const next = unmet.filter(({ level }) => level === unmet[0]?.level);
      const heading = `${title} · ${reportLabels.forLevel[lang].replace('{level}', `${next[0]?.level}`)}`;
      return next.length > 0 && override === null
        ? paragraph(display, `→ ${heading}: ${next.map(({ text }) => text).join('. ')}.`, 2, 'yellow')
        : [];
    });
}

export function reportLines(grade: Grade, display: Display): string[] {
  const { report, lang } = grade;
  if (!report) return [];
  const source = paragraph(display, `${report.name}: ${report.why}`, 2);
  if (report.pages === null) return source;
  const gpus = report.gpus.join(', ') || reportLabels.noGpu[lang];
  return [
    ...source,
    ...paragraph(display, `${reportLabels.pages[lang]}: ${report.pages} · GPU: ${gpus}`, 2),
    ...claimLines(grade, report, display),
    ...nextSteps(grade, report, display),
  ];
}
