import { Eye } from 'lucide-react';
import { Fragment, type ReactElement, useEffect, useRef } from 'react';
import type { CriterionId, Grade } from '../../../../core/grade/grade.ts';
import { commonWords } from '../../../../core/messages/pages/common.ts';
import { gradeWords } from '../../../../core/messages/pages/grade.ts';
import type { Rubric } from '../../../../core/rubric/rubric-schema.ts';
import { ClaimList } from '../../grade/claims.tsx';
import { CriterionEvidence } from '../../grade/criterion-evidence.tsx';
import { Badge, LevelMark, Scroller } from '../../grade/marks.tsx';
import { useWords } from '../../language.ts';
import { short } from '../../numbers.ts';
import type { Address } from '../submission/address.ts';
import { OverrideForm } from './override-form.tsx';

interface Props {
  submission: Address;
  grade: Grade;
  rubric: Rubric;
  picked: CriterionId | undefined;
  onPick(criterion: CriterionId): void;
}

/** Every criterion on a line, and the picked one opened up with its evidence and the means to set its level. */
export function RubricPane({ submission, grade, rubric, picked, onPick }: Props): ReactElement {
  const gradeText = useWords(gradeWords);
  const commonText = useWords(commonWords);
  const current = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (!picked) return;
    current.current?.focus({ preventScroll: true });
    current.current?.scrollIntoView({ block: 'start' });
  }, [picked]);
  const claims = grade.report?.claims.filter(({ criterion }) => criterion === picked) ?? [];
  return (
    <section className="pane">
      <div className="row spread toolbar">
        <h2>{commonText('rubric')}</h2>
        <b>
          EC4 {short(grade.ec4.points)} / {short(grade.ec4.outOf)}
        </b>
      </div>
      <Scroller label={commonText('rubric')}>
        {grade.rubrics.map((part) => (
          <Fragment key={part.id}>
            <h3 className="pick-title row spread">
              <span>{part.title}</span> {short(part.points)} / {short(part.outOf)}
            </h3>
            {part.criteria.map((criterion) => (
              <Fragment key={criterion.id}>
                <button
                  type="button"
                  className="pick"
                  ref={criterion.id === picked ? current : undefined}
                  aria-expanded={criterion.id === picked}
                  onClick={() => onPick(criterion.id)}
                >
                  <b className="grow">{criterion.title}</b>
                  {criterion.needsReview && (
                    <Badge tone="warn">
                      <Eye role="img" aria-label={gradeText('needsReview')} />
                    </Badge>
                  )}
                  <LevelMark level={criterion.level} />
                </button>
                {criterion.id === picked && (
                  <div className="picked stack tight">
                    <CriterionEvidence grade={grade} criterion={criterion} />
                    <OverrideForm
                      submission={submission}
                      grade={grade}
                      rubric={rubric}
                      part={part.id}
                      criterion={criterion}
                    />
                    <ClaimList grade={grade} claims={claims} folded />
                  </div>
                )}
              </Fragment>
            ))}
          </Fragment>
        ))}
      </Scroller>
    </section>
  );
}
