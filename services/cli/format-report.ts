import type { Grade } from '../../core/grade/grade.ts';
import { type ReportGrade, type Verdict, verdictSchema } from '../../core/grade/report-grade.ts';
import { reportLabels, verdictLabels } from '../../core/messages/grade/report-labels.ts';
import { type Cell, paragraph, table } from './layout.ts';
import type { Look, Style } from './terminal.ts';

const styles: Record<Verdict, Style> = { contradicted: 'red', confirmed: 'green', 'not-checkable': 'dim' };
const mostClaimsShown = 12;
const cut = (text: string, length: number): string => (text.length > length ? `${text.slice(0, length - 1)}…` : text);

/** Every contradicted claim, and then one claim of each kind. */
function claimLines({ lang }: Grade, { claims }: ReportGrade, look: Look): string[] {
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
    ...paragraph(look, `${reportLabels.claims[lang]}: ${counts.join(', ')}`, 2),
    ...(rows.length > 0 ? table(look, [headings.map((text): Cell => ({ text, style: 'dim' })), ...rows]) : []),
    ...(more > 0 ? paragraph(look, reportLabels.more[lang].replace('{count}', `${more}`), 2, 'dim') : []),
  ];
}

/** For each criterion below the top, what its next level lacks. */
function nextSteps({ lang, rubrics }: Grade, { requirements }: ReportGrade, look: Look): string[] {
  return rubrics
    .flatMap(({ criteria }) => criteria)
    .flatMap(({ id, title, override }) => {
      const unmet = requirements.filter(({ criterion, met }) => criterion === id && !met);
      const next = unmet.filter(({ level }) => level === unmet[0]?.level);
      const heading = `${title} · ${reportLabels.forLevel[lang].replace('{level}', `${next[0]?.level}`)}`;
      return next.length > 0 && override === null
        ? paragraph(look, `→ ${heading}: ${next.map(({ text }) => text).join('. ')}.`, 2, 'yellow')
        : [];
    });
}

export function reportLines(grade: Grade, look: Look): string[] {
  const { report, lang } = grade;
  if (!report) return [];
  const source = paragraph(look, `${report.name}: ${report.why}`, 2);
  if (report.pages === null) return source;
  const gpus = report.gpus.join(', ') || reportLabels.noGpu[lang];
  return [
    ...source,
    ...paragraph(look, `${reportLabels.pages[lang]}: ${report.pages} · GPU: ${gpus}`, 2),
    ...claimLines(grade, report, look),
    ...nextSteps(grade, report, look),
  ];
}
