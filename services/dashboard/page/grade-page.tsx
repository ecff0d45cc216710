import type { ReactElement, ReactNode } from 'react';
import type { Study } from '../../../core/evidence/study.ts';
import type { Grade } from '../../../core/grade/grade.ts';
import { labels, totalTitle } from '../../../core/messages/grade/labels.ts';
import { gradeWords } from '../../../core/messages/pages/grade.ts';
import { kernelWords } from '../../../core/messages/pages/kernels.ts';
import { AnnotatedSource, remarksIn, TrafficKey } from '../grade/annotated-source.tsx';
import { Claims } from '../grade/claims.tsx';
import { Findings } from '../grade/findings.tsx';
import { Kernels } from '../grade/kernels.tsx';
import { Levels } from '../grade/levels.tsx';
import { DestinationsContext } from '../grade/links.tsx';
import type { SourceFile } from '../grade/listing.tsx';
import { Badge, Logo, Notice } from '../grade/marks.tsx';
import { Scores, Tasks } from '../grade/summary.tsx';
import type { Translate } from '../language.ts';
import { useWords } from '../language.ts';

const titleOf = (grade: Grade, t: Translate<'title' | 'namedTitle'>): string =>
  grade.ec4 ? t('namedTitle', { name: totalTitle(grade) }) : t('title');

export interface GradePageProps {
  /** The folder or the repository that was graded. */
  subject: string;
  grade: Grade;
  /** The study, or the error that explains why there is none. Null if none was asked for. */
  study: Study | Error | null;
  /** The name of the `.ncu-rep` that lies beside the page. */
  profile: string | null;
  files: SourceFile[];
  leftOut: string[];
}

function Measurements({ grade, study, profile }: GradePageProps): ReactElement {
  const t = useWords(kernelWords);
  return (
    <>
      {study instanceof Error && <Notice tone="warn">{t('studyFailed', { cause: study.message })}</Notice>}
      {study && (
        <p className="faint">
          {t(profile === null ? 'noProfile' : 'profile')}{' '}
          {profile !== null && <a href={encodeURIComponent(profile)}>{profile}</a>}
        </p>
      )}
      <Kernels grade={grade} study={study instanceof Error ? null : study} />
    </>
  );
}

function Source({ grade, files, leftOut }: GradePageProps): ReactElement {
  const t = useWords(gradeWords);
  return (
    <>
      {files.length === 0 ? <Notice tone="plain">{t('noSource')}</Notice> : <TrafficKey grade={grade} />}
      {files.map((file) => {
        const count = remarksIn(grade, file.path).length;
        return (
          <details key={file.path} className="card flush" open>
            <summary>
              <code>{file.path}</code> {count > 0 && <Badge tone="warn">{t('remarkCount', { count })}</Badge>}
            </summary>
            <AnnotatedSource grade={grade} file={file} />
          </details>
        );
      })}
      {leftOut.length > 0 && <Notice tone="plain">{t('leftOut', { files: leftOut.join(', ') })}</Notice>}
    </>
  );
}

/** A whole grade, from top to bottom, with nothing that needs a script. */
export function GradePage(props: GradePageProps): ReactElement {
  const t = useWords(gradeWords);
  const label = useWords(labels);
  const { subject, grade, files } = props;
  const sections: [id: string, title: string, body: ReactNode][] = [
    ['levels', t('levels'), <Levels key="levels" grade={grade} />],
    ['findings', t('findings'), <Findings key="findings" grade={grade} />],
    ['report', t('report'), <Claims key="report" grade={grade} />],
    ['measurements', label('measurements'), <Measurements key="measurements" {...props} />],
    ['source', t('source'), <Source key="source" {...props} />],
  ];
  return (
    <DestinationsContext value={{ listed: new Set(files.map(({ path }) => path)) }}>
      <title>{`${titleOf(grade, t)} · ${subject}`}</title>
      <main className="sheet stack">
        <header className="stack">
          <div className="row spread">
            <Logo />
            <nav className="row" aria-label={t('contents')}>
              {sections.map(([id, title]) => (
                <a key={id} href={`#${id}`}>
                  {title}
                </a>
              ))}
            </nav>
          </div>
          <div>
            <h1>{titleOf(grade, t)}</h1>
            <p className="faint">
              {subject} · {t('gradedOn', { device: grade.device })}
            </p>
          </div>
          {(grade.provisional || grade.needsReview) && (
            <Notice tone="warn">
              {grade.provisional && label('provisional')} {grade.needsReview && label('notFinal')}
            </Notice>
          )}
          <Scores grade={grade} />
          <Tasks grade={grade} />
        </header>
        {sections.map(([id, title, body]) => (
          <section key={id} id={id} className="stack tight">
            <h2>{title}</h2>
            {body}
          </section>
        ))}
      </main>
    </DestinationsContext>
  );
}
