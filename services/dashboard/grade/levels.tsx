import { type ReactElement, useContext } from 'react';
import type { Grade } from '../../../core/grade/grade.ts';
import { labels } from '../../../core/messages/grade/labels.ts';
import { gradeWords } from '../../../core/messages/pages/grade.ts';
import { useWords } from '../language.ts';
import { short } from '../numbers.ts';
import { CriterionEvidence, NextLevel } from './criterion-evidence.tsx';
import { Badge, LevelMark } from './marks.tsx';
import { ReaderIsStaff } from './reader.ts';

export function Levels({ grade }: { grade: Grade }): ReactElement {
  const t = useWords(gradeWords);
  const label = useWords(labels);
  const estimate = useContext(ReaderIsStaff) ? 'estimateForStaff' : 'estimate';
  return (
    <div className="stack">
      {grade.rubrics.map((rubric) => (
        <section key={rubric.id} className="card flush">
          <header>
            <div className="row spread">
              <h3>{rubric.title}</h3>
              <b>
                {short(rubric.points)} / {short(rubric.outOf)}
              </b>
            </div>
            {rubric.basis === 'measurements' && <p className="faint">{label(estimate)}</p>}
          </header>
          {rubric.criteria.map((criterion) => (
            <article key={criterion.id} className="criterion">
              <div className="standing">
                <h4>{criterion.title}</h4>
                <LevelMark level={criterion.level} />
                <span className="faint">
                  {short(criterion.points)} / {short(criterion.outOf)}
                </span>
                {criterion.needsReview && <Badge tone="warn">{t('needsReview')}</Badge>}
              </div>
              <div className="stack tight">
                <CriterionEvidence grade={grade} criterion={criterion} />
                <NextLevel grade={grade} criterion={criterion} />
              </div>
            </article>
          ))}
        </section>
      ))}
    </div>
  );
}
