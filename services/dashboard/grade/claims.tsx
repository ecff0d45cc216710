import type { ReactElement } from 'react';
import type { Grade } from '../../../core/grade/grade.ts';
import type { ClaimGrade, Verdict } from '../../../core/grade/report-grade.ts';
import { gradeWords, verdictWords } from '../../../core/messages/pages/grade.ts';
import { useWords } from '../language.ts';
import { short } from '../numbers.ts';
import { PageLink } from './links.tsx';
import { Badge, Notice, Prose, type Tone } from './marks.tsx';
import { criterionTitle, taskTitle, uniqueBy } from './remarks.ts';

const verdicts: Verdict[] = ['contradicted', 'confirmed', 'not-checkable'];
const tones: Record<Verdict, Tone> = { contradicted: 'bad', confirmed: 'good', 'not-checkable': 'plain' };

function ClaimItems({ grade, claims }: { grade: Grade; claims: ClaimGrade[] }): ReactElement {
  const t = useWords(gradeWords);
  const verdict = useWords(verdictWords);
  const sorted = uniqueBy(claims, JSON.stringify).toSorted(
    (a, b) => verdicts.indexOf(a.verdict) - verdicts.indexOf(b.verdict),
  );
  return (
    <ul className="claims">
      {sorted.map((claim) => (
        <li key={JSON.stringify(claim)}>
          <div className="row">
            <Badge tone={tones[claim.verdict]}>{verdict(claim.verdict)}</Badge>
            <b>{claim.title}</b>
            <span className="faint">{taskTitle(grade, claim.task) ?? claim.kernel}</span>
            <PageLink page={claim.page} />
          </div>
          <dl>
            <div>
              <dt>{t('stated')}</dt>
              <dd>{claim.stated}</dd>
            </div>
            {claim.ours !== null && (
              <div>
                <dt>{t('ours')}</dt>
                <dd>{claim.ours}</dd>
              </div>
            )}
          </dl>
          <div>
            <blockquote>{claim.quote}</blockquote>
            <small>
              <Prose text={claim.message} />
            </small>
          </div>
        </li>
      ))}
    </ul>
  );
}

/** A good report makes a hundred claims. `folded` shows only the contradicted ones until the rest are asked for. */
export function ClaimList({
  grade,
  claims,
  folded,
}: {
  grade: Grade;
  claims: ClaimGrade[];
  folded?: boolean;
}): ReactElement {
  const t = useWords(gradeWords);
  const contradicted = claims.filter(({ verdict }) => verdict === 'contradicted');
  const others = claims.filter(({ verdict }) => verdict !== 'contradicted');
  return (
    <>
      {contradicted.length > 0 && <ClaimItems grade={grade} claims={contradicted} />}
      {others.length > 0 && (
        <details className="other-claims" open={!folded}>
          <summary>
            {t('otherClaims', {
              confirmed: others.filter(({ verdict }) => verdict === 'confirmed').length,
              total: others.length,
            })}
          </summary>
          <ClaimItems grade={grade} claims={others} />
        </details>
      )}
    </>
  );
}

/** What the report says, each claim beside our own figure. */
export function Claims({ grade, folded }: { grade: Grade; folded?: boolean }): ReactElement {
  const t = useWords(gradeWords);
  const verdict = useWords(verdictWords);
  const { report } = grade;
  if (!report) return <Notice tone="plain">{t('noReport')}</Notice>;
  const { claims, pages, gpus, penalty } = report;
  return (
    <div className="stack">
      <div className="card stack tight">
        <p>
          <b>{report.name}</b> <span className="faint">{report.why}</span>
        </p>
        <div className="row">
          {pages !== null && <Badge>{t('pages', { pages })}</Badge>}
          {gpus.length > 0 && <Badge>{t('gpus', { gpus: gpus.join(', ') })}</Badge>}
          {penalty > 0 && <Badge tone="bad">{t('penalty', { points: short(penalty) })}</Badge>}
          {verdicts.map((kind) => {
            const count = claims.filter((claim) => claim.verdict === kind).length;
            return (
              count > 0 && (
                <Badge key={kind} tone={tones[kind]}>
                  {verdict(kind)}: {count}
                </Badge>
              )
            );
          })}
        </div>
        {claims.length === 0 && <p>{t(pages === null ? 'unreadable' : 'noClaims')}</p>}
      </div>
      {[...new Set(claims.map(({ criterion }) => criterion))].map((id) => (
        <section key={id} className="card flush">
          <header>
            <h3>{criterionTitle(grade, id)}</h3>
          </header>
          <ClaimList grade={grade} folded={folded} claims={claims.filter(({ criterion }) => criterion === id)} />
        </section>
      ))}
    </div>
  );
}
